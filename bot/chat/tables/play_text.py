"""The lines about a deal in play: its trumps or its auction, and its tricks."""

from bot.chat.tables.picture_words import times
from bot.chat.tables.text import TableText
from bot.pictures.scenes import partner_is_news
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import move_name, rank_name
from engine.auction import Auction
from engine.moves import Bid, Phase
from engine.rules import Trick
from engine.view import PublicView


def play_lines(text: TableText, view: PublicView, aside: str | None = None) -> str:
    """Returns what all can see of a deal, but the trick in play. `aside` follows the trumps."""
    t, left_out = text.t, view.variant.left_out
    points = text.figures(view.points) if view.options.show_score else None
    cards = " ".join(map(text.card, left_out))
    bids = _auction(text, view.auction) if view.auction and _shows_bids(text, view) else None
    trick, is_naming = last_trick(text, view), view.phase is Phase.NAMING
    # What a bid or a suit goes by comes first, since a folded hand shows only its first lines.
    return lines(
        trick if is_naming else None,
        dotted(trumps_line(text, view), aside) or None,
        t("Left out: {cards}", cards=cards) if left_out and not view.tricks else None,
        bids if view.phase is Phase.AUCTION else None,
        text.standing(),
        f"{t('Points so far')}: {points}" if points and view.phase is not Phase.AUCTION else None,
        _absences(text),
        None if view.phase is Phase.AUCTION else bids,
        _revealed_partner(text, view),
        None if is_naming else trick,
    )


def trick_in_play(text: TableText, view: PublicView) -> str | None:
    return _plays(text, view, view.trick, text.t("← winning")) or None


def trumps_line(text: TableText, view: PublicView) -> str | None:
    """Returns the face-up card or, once chiamata's auction is won, what was called."""
    t, auction = text.t, view.auction
    if view.face_up:
        left = t.plural("{count} card left", "{count} cards left", view.stock)
        trump = t("Trump: {card}", card=text.card(view.face_up))
        return dotted(trump, left if view.stock else t("last cards"))
    if auction is None or auction.bid is None or auction.caller is None:
        return None
    if auction.called:
        called = t("Called: {card}", card=bold(text.card(auction.called)))
    else:
        called = t(
            "Called: {rank}, suit to come", rank=bold(rank_name(auction.bid.rank, text.deck))
        )
    name = text.names[auction.caller]
    needs = t("{name} needs {points}", name=name, points=auction.bid.points)
    if auction.caller == text.viewer:
        needs = t("you need {points}", points=auction.bid.points)
    return dotted(called, None if view.turn is None else needs, times(auction.multiplier()))


def sides_line(text: TableText, caller: int, partner: int) -> str:
    if partner == caller:
        return f"🎭 {text.t('{name} plays alone!', name=text.names[partner])}"
    return f"🎭 {text.t('{name} is the partner!', name=text.names[partner])}"


def last_trick(text: TableText, view: PublicView) -> str | None:
    """Returns the last trick, in full until the next one has a card, and then in short."""
    if (trick := view.last_trick) is None:
        return None
    heading = text.t("Last trick")
    if not view.trick.cards:
        return f"{heading}: {_plays(text, view, trick, '✓')}"
    cards = ", ".join(map(text.card, trick.cards))
    return f"{heading}: {cards} → {text.name(trick.winner(view.trumps))}"


def final_trick(text: TableText, finished: PublicView) -> str | None:
    if (trick := finished.last_trick) is None:
        return None
    return f"{text.t('Its final trick')}: {_plays(text, finished, trick, '✓')}"


def _revealed_partner(text: TableText, view: PublicView) -> str | None:
    caller, partner = view.auction.caller if view.auction else None, view.called_partner
    if partner is None or caller is None or view.turn is None:
        return None
    words = sides_line(text, caller, partner)
    return bold(words) if partner_is_news(view) else words


def _shows_bids(text: TableText, view: PublicView) -> bool:
    """Returns whether the bids are shown: until the first card, but not while naming the suit."""
    is_naming = view.phase is Phase.NAMING and view.turn == text.viewer
    return not (view.tricks or view.trick.cards or is_naming)


def _plays(text: TableText, view: PublicView, trick: Trick, mark: str) -> str:
    """Returns each name with its card. No card is ahead while trumps are unknown."""
    best = trick.winner(view.trumps) if trick.cards and view.trumps is not None else None
    return dotted(
        *(
            _unbroken(text.name(seat), bold(text.card(card)), mark * (seat == best))
            for seat, card in trick.plays
        )
    )


def _unbroken(*parts: str) -> str:
    """Joins the parts so that a line never breaks between them."""
    return "\u00a0".join(filter(None, parts))


def _auction(text: TableText, auction: Auction) -> str:
    """Returns each player's highest bid, and whether they have passed since."""
    t, said = text.t, dict[int, list[str]]()
    for seat, move in auction.spoken:
        name = move_name(t, move, text.deck)
        earlier = [] if isinstance(move, Bid) else said.get(seat, [])
        said[seat] = [*earlier, bold(name) if move == auction.bid else name]
    bids = dotted(*(f"{text.name(seat)} {', '.join(moves)}" for seat, moves in said.items()))
    stake = times(auction.multiplier()) if auction.caller is None else None
    return dotted(f"🗣 {bids or t('No bids yet')}", stake)


def _absences(text: TableText) -> str | None:
    away = [text.names[n] for n, seat in text.table.seats.items() if seat.away and n != text.viewer]
    return f"💤 {', '.join(away)}: {text.t.context('player', 'away')}" if away else None

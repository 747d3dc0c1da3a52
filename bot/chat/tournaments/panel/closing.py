"""The panel's page that closes registration, with what would come of that."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import (
    TournamentText,
    at_most,
)
from bot.chat.ui.buttons import keyboard
from bot.services.tournaments import lifecycle, organiser
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import entrants_count
from engine.bracket import Bracket, ClosePreview, Gap, Origin, Pairing, preview_close
from engine.competition import Competition
from engine.competition.estimate import rounds_of

_MOST_PREVIEWED = 10


async def close(page: PanelPage) -> Content:
    t, text, competition = page.t, page.text, page.state.competition
    if not page.tournament.takes_entries:
        return t("🔒 Registration is closed."), keyboard(page.back())
    paired = competition.draw_partners(Random(0))  # Only to count them.
    can_fill = not page.tournament.cards
    if not paired.entries and not (paired.unpaired and can_fill):
        body = lines(t("Nobody has entered yet."), *_left_out(text, paired.unpaired))
        return body, keyboard(page.back())
    preview = (
        preview_close(paired.bracket)
        if paired.bracket and paired.entries and paired.is_open
        else None
    )
    is_enough, rows = lifecycle.can_close(competition), []
    if is_enough:
        has_byes = preview and preview.empty_places
        label = t("🔒 Close, with byes") if has_byes else t("🔒 Close registration")
        rows.append([page.do(label, organiser.CloseRegistration())])
    has_gaps = preview.empty_places if preview else not is_enough or len(paired.entries) % 2
    if can_fill and (has_gaps or paired.unpaired):
        label = (
            t("🤖 Fill with computer pairs")
            if text.entry_size == 2
            else t("🤖 Fill with computer players")
        )
        rows.append([page.do(label, organiser.CloseRegistration(with_computers=True))])
    if is_enough:
        outlook = _who_meets_whom(text, paired, preview)
    else:
        outlook = t("This tournament needs at least {entrants}.", entrants=text.fewest())
    consequences = (*_places(text, preview), outlook, *_left_out(text, paired.unpaired))
    if can_fill and paired.unpaired:
        consequences += (t("🤖 Filling with computer pairs gives them a partner."),)
    body = lines(text.places(), "", bold(t("If you close now:")), *consequences)
    return body, keyboard(*rows, page.back())


def _places(text: TournamentText, preview: ClosePreview | None) -> Iterator[str]:
    t = text.t
    if preview and (size := preview.size) < text.state.competition.size:
        yield t.plural(
            "The bracket shrinks to {count} place.", "The bracket shrinks to {count} places.", size
        )
    if preview:
        yield t("Empty places: {count}.", count=preview.empty_places)


def _who_meets_whom(text: TournamentText, paired: Competition, preview: ClosePreview | None) -> str:
    t = text.t
    if preview is None:
        entrants = entrants_count(t, text.entry_size, len(paired.entries))
        rounds = rounds_of(paired.settings, len(paired.entries))
        return lines(
            t("The draw is made, with {entrants}.", entrants=entrants),
            t("Rounds in all: {count}.", count=rounds),
        )
    if preview.layout is None or paired.entries != text.state.competition.entries:
        return t("The lot decides who meets whom, and who gets a bye.")
    finalists = ", ".join(map(text.pair, preview.unplayed_finalists))
    warning = t(
        "⚠️ With byes, {pair} would be in the final without a win. Computer players avoid it.",
        pair=finalists,
    )
    return lines(_layout(text, preview.layout), warning if finalists else None)


def _left_out(text: TournamentText, unpaired: Sequence[int]) -> Iterator[str]:
    t = text.t
    requests = [
        t("⚠️ The waiting request of {pair} is struck off.", pair=text.names(request.people))
        for request in text.state.requests
    ]
    yield from at_most(t, _MOST_PREVIEWED, requests)
    inviters = (p for p, invitation in text.state.invitations.items() if not invitation.agreed)
    if looking := [text.name(p) for p in (*inviters, *unpaired)]:
        names = ", ".join(at_most(t, _MOST_PREVIEWED, looking))
        yield t("⚠️ Still without a partner, and so left out: {names}.", names=names)


def _layout(text: TournamentText, closed: Bracket) -> str:
    """The matches that closing would make, numbered so that later ones can name earlier ones."""
    t = text.t
    undecided = [p for p in closed.pairings.values() if not p.is_decided]
    numbers = {pairing.id: n for n, pairing in enumerate(undecided, 1)}

    def side(pairing: Pairing, n: int) -> str:
        entry, source = pairing.sides[n], pairing.bout.sources[n]
        if isinstance(entry, Gap):
            return f"{t.plural('winner of', 'winners of', text.entry_size)} #{numbers[source.ref]}"
        return f"{text.pair(entry)} ({closed.standings[entry].wins})"

    matches = [
        dotted(
            f"#{numbers[p.id]} {side(p, 0)} {t('vs')} {side(p, 1)}",
            text.round(0) if p.to_final == 0 else None,
        )
        for p in undecided
        if all(s.origin in (Origin.ENTRY, Origin.WINNER) for s in p.bout.sources)
        and Gap.BYE not in p.sides
    ]
    heading = t("Matches in play go on. Those with the fewest wins meet first:")
    return lines(heading, *at_most(t, _MOST_PREVIEWED, matches))

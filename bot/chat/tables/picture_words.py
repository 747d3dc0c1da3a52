"""The words that a table's pictures carry, and the picture of a deal's result in chiamata."""

from collections.abc import Mapping, Sequence

from bot.pictures.scenes import (
    DeckStyle,
    ResultRow,
    ResultScene,
    TableWords,
    partner_is_news,
)
from bot.texts import Texts
from bot.texts.markup import dotted, figure
from engine.view import PublicView


def table_words(t: Texts) -> TableWords:
    return TableWords(
        trump=t.context("under a card", "trump"),
        called=t.context("under a card", "called"),
        winning=t.context("under a card", "winning"),
        took=t.context("under a card", "took it"),
        best_bid=t.context("under a card", "best bid"),
        last_trick=t("Last trick"),
        points=t.context("short for points", "pts"),
        passed=t.context("in an auction", "pass"),
        monte=t.context("in an auction", "a monte"),
        caller=t.context("under a name", "caller"),
        partner=t.context("under a name", "partner"),
    )


def notes(t: Texts, view: PublicView, names: Mapping[int, str]) -> tuple[str, ...]:
    """Returns the lines beside the face-up card or the called one."""
    auction, partner = view.auction, view.called_partner
    if auction is None:
        left = t("{count} to draw", count=view.stock)
        return t.context("in a picture", "Trumps"), left if view.stock else t("last cards")
    if auction.bid is None or auction.bidder is None:
        return (t("The deal is cancelled") if auction.cancelled_by is not None else t("No bids"),)
    name = names[auction.bidder]
    promise = dotted(
        t("Needs {points} points", points=auction.bid.points), times(auction.multiplier())
    )
    if auction.caller is None:
        return t("{name} leads the auction", name=name), promise
    if partner is not None and partner_is_news(view):
        if partner == auction.caller:
            return t("{name} plays alone!", name=name), promise
        return t("{name} is the partner!", name=names[partner]), promise
    return t("{name} calls", name=name), promise


def call_result_scene(
    t: Texts, view: PublicView, names: Mapping[int, str], totals: Sequence[int], style: DeckStyle
) -> ResultScene | None:
    """Returns a finished deal's sides and scores, the caller's first, or None if nobody called."""
    result, words = view.result, table_words(t)
    if result is None or (call := result.call) is None or view.auction is None:
        return None
    roles = {call.partner: words.partner, call.caller: words.caller}
    rows = (
        ResultRow(
            seat,
            (names[seat],),
            figure(totals[seat]),
            won=seat in result.winners,
            role=roles.get(seat, ""),
            change=figure(result.scores[seat]),
        )
        for seat in sorted(names, key=lambda seat: (seat != call.caller, seat not in roles, seat))
    )
    title = t("The call succeeds") if call.is_made else t("The call fails")
    subtitle = dotted(
        t("{taken} points taken, {bid} needed", taken=call.taken, bid=call.bid.points),
        t("cappotto") if call.is_cappotto else None,
        times(call.multiplier),
    )
    headings = t.context("over a score", "deal"), t.context("over a score", "total")
    called = view.auction.called
    return ResultScene(title, tuple(rows), subtitle, style, "", called=called, headings=headings)


def times(multiplier: int) -> str | None:
    return f"×{multiplier}" if multiplier > 1 else None

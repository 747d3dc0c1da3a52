"""The panel's page that closes registration, with what would come of that."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import (
    TournamentText,
    at_most,
)
from bot.chat.ui.buttons import keyboard
from bot.services.tournaments import lifecycle
from bot.services.tournaments.revisions import CloseRegistration
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import entrants_count
from engine.tournament import Competition, Origin, Side
from engine.tournament.estimate import rounds_of
from engine.tournament.knock_out.relayout import unplayed_finalists

_MOST_PREVIEWED = 10


async def close(page: PanelPage) -> Content:
    t, text, competition = page.t, page.text, page.state.competition
    if not page.tournament.takes_entries:
        return t("🔒 Registration is closed."), keyboard(page.back())
    paired = competition.draw_partners(Random(0))  # Only to count them.
    can_fill = not page.tournament.cards
    if not paired.entries and not (paired.unpaired and can_fill):
        body = lines(t("Nobody has entered yet."), *left_out(text, paired.unpaired))
        return body, keyboard(page.back())
    # The lot for partners may fill it, and so draw it.
    has_bracket = not paired.draw and bool(paired.entries) and paired.is_open
    empty_places = paired.closing_size - len(paired.entries) if has_bracket else None
    is_enough, rows = lifecycle.can_close(competition), []
    if is_enough:
        label = t("🔒 Close, with byes") if empty_places else t("🔒 Close registration")
        rows.append([page.do(label, CloseRegistration())])
    has_gaps = empty_places if has_bracket else not is_enough or len(paired.entries) % 2
    can_fill &= not competition.kind.is_for_individuals  # They have a setting for that.
    if can_fill and (has_gaps or paired.unpaired):
        label = (
            t("🤖 Fill with computer pairs")
            if text.entry_size == 2
            else t("🤖 Fill with computer players")
        )
        rows.append([page.do(label, CloseRegistration(with_computers=True))])
    if is_enough:
        closed = await CloseRegistration().revised(page.tx, page.state)
        outlook = _who_meets_whom(text, closed) if has_bracket else draw_outlook(text, closed)
    else:
        outlook = t("This tournament needs at least {entrants}.", entrants=text.fewest())
    consequences = (
        *(_places(text, paired) if has_bracket else ()),
        outlook,
        *left_out(text, paired.unpaired),
    )
    if can_fill and paired.unpaired:
        consequences += (t("🤖 Filling with computer pairs gives them a partner."),)
    body = lines(text.places(), "", bold(t("If you close now:")), *consequences)
    return body, keyboard(*rows, page.back())


def _places(text: TournamentText, paired: Competition) -> Iterator[str]:
    t, size = text.t, paired.closing_size
    if size < paired.size:
        yield t.plural(
            "The bracket shrinks to {count} place.", "The bracket shrinks to {count} places.", size
        )
    yield t("Empty places: {count}.", count=size - len(paired.entries))


def draw_outlook(text: TournamentText, closed: Competition) -> str:
    t, count = text.t, len(closed.ranked)
    groups, chosen = len(closed.groups.keys() - {None}), closed.settings.groups
    misfit = t("⚠️ You chose {count} groups, which doesn't fit so many entries.", count=chosen or 0)
    return lines(
        t("The draw is made, with {entrants}.", entrants=entrants_count(t, text.entry_size, count)),
        t("Groups: {count}.", count=groups) if groups else None,
        misfit if groups and chosen not in (None, groups) else None,
        t("Rounds in all: {count}.", count=rounds_of(closed.settings, count)),
    )


def _who_meets_whom(text: TournamentText, closed: Competition) -> str:
    t, now = text.t, text.state.competition
    if not now.is_drawn or closed.entries.keys() != now.entries.keys():
        return t("The lot decides who meets whom, and who gets a bye.")
    finalists = ", ".join(map(text.pair, unplayed_finalists(closed)))
    warning = t(
        "⚠️ With byes, {pair} would be in the final without a win. Computer players avoid it.",
        pair=finalists,
    )
    return lines(_layout(text, closed), warning if finalists else None)


def left_out(text: TournamentText, unpaired: Sequence[int]) -> Iterator[str]:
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


def _layout(text: TournamentText, closed: Competition) -> str:
    """Lists the matches that closing would make, numbered so that later ones can name earlier."""
    t = text.t
    undecided = [m for m in closed.matches.values() if not m.is_decided]
    numbers = {match.id: n for n, match in enumerate(undecided, 1)}

    def name(side: Side) -> str:
        if side.entries:
            return f"{text.pair(side.id)} ({closed.progress[side.id].wins})"
        return f"{t.plural('winner of', 'winners of', text.entry_size)} #{numbers[side.source.ref]}"

    matches = [
        dotted(
            f"#{numbers[m.id]} {name(m.sides[0])} {t('vs')} {name(m.sides[1])}",
            text.round(0) if m.to_final == 0 else None,
        )
        for m in undecided
        if all(s.origin in (Origin.ENTRY, Origin.WINNER) for s in m.sources) and not m.has_bye
    ]
    heading = t("Matches in play go on. Those with the fewest wins meet first:")
    return lines(heading, *at_most(t, _MOST_PREVIEWED, matches))

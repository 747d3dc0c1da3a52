"""What an organiser is asked before an action that removes an entry, a match or a name."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf

from bot.chat.tournaments.buttons import Organise
from bot.chat.tournaments.news import Heading, LocalTime, MatchLine, PlayerNames
from bot.chat.tournaments.text import say_and_more
from bot.chat.ui.notice import Joined, Notice, Words, confirmation, say, say_plural
from bot.services.tournaments import organiser
from bot.services.tournaments.guests import TakeBackList
from bot.services.tournaments.leaving import frees_its_place
from bot.services.tournaments.revisions import (
    ClearResult,
    Consequences,
    UncallRound,
    UndoForfeit,
    UndoWithdrawal,
)
from bot.services.tournaments.rounds import CallRound
from bot.services.tournaments.settings import ChangeSetting, EraseNameAndNotice
from bot.services.tournaments.standings import SettleTie
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import EntryId, Match, MatchId, Status
from storage.tournaments.accounts import Account

_MOST_CALLED_OFF = 8
_MOST_NAMED = 12

AskedFirst = (
    organiser.Reject
    | organiser.Forfeit
    | organiser.DoubleForfeit
    | organiser.WithdrawEntry
    | UndoForfeit
    | UndoWithdrawal
    | ClearResult
    | CallRound
    | UncallRound
    | SettleTie
    | TakeBackList
    | ChangeSetting
    | EraseNameAndNotice
)


async def question(
    work: Work, state: TournamentState, tapped: Organise, action: AskedFirst
) -> Notice | None:
    """Returns the question, unless it is answered or needless. It refuses what cannot be done."""
    if not action.works_after_the_end:
        state.check_live()
    with state.refusing():
        if await _is_answered(work, state, action, tapped.confirmed):
            return None
        lines, yes = await _words(work, state, action)
        if not (lines := [*lines]):
            return None
        words = Joined(parts=(*lines, Heading(tournament=state.id)))
    return confirmation(words, yes, tapped.but(confirmed=_reach(state, action)), say("No"))


def _reach(state: TournamentState, action: AskedFirst) -> int:
    """Returns a number that grows when the action comes to take more with it."""
    competition = state.competition
    drawn = competition.last_match_id if isinstance(action, TakeBackList) else 0
    return competition.last_entry_id + drawn


async def _is_answered(
    work: Work, state: TournamentState, action: AskedFirst, confirmed: int | None
) -> bool:
    if confirmed is not None and isinstance(action, UndoForfeit | ClearResult):
        preview = await action.preview(work, state)
        return preview.is_covered_by(confirmed)
    if isinstance(action, TakeBackList):
        return confirmed == _reach(state, action)
    return confirmed is not None


async def _words(
    work: Work, state: TournamentState, action: AskedFirst
) -> tuple[Iterable[Words], Words]:
    """Returns the question's lines, and the label of its yes."""
    accounts = await work.tx.accounts.of(state.id)
    match action:
        case organiser.Reject():
            pair = PlayerNames.of(state.id, *organiser.request_by(state, action.inviter).people)
            return [say("Turn down {pair}?", pair=pair)], say("Yes, turn down")
        case organiser.Forfeit() | organiser.DoubleForfeit():
            both = state.competition.match(action.match).entries
            entries = [action.entry] if isinstance(action, organiser.Forfeit) else both
            state.competition.forfeit(action.match, *entries)  # Raises if it is too late.
            return _forfeit(state, action.match, entries), say("Yes, forfeit")
        case organiser.WithdrawEntry():
            return _withdraw(state, accounts, action.entry), say("Yes, withdraw")
        case UndoForfeit() | UndoWithdrawal() | ClearResult() | UncallRound():
            preview = await action.preview(work, state)
            lines = (*_undo(state, action, work.now), *consequences(state, accounts, preview))
            return lines, say("Yes, take it back")
        case TakeBackList():
            logged, preview = await action.listed(work.tx, state), await action.preview(work, state)
            return _take_back(state, accounts, logged.players, preview), say("Yes, undo it")
        case ChangeSetting():
            most = action.value if action.name == "room_tables" else None
            return _fewer_tables(state, most), say("Yes, change it")
        case SettleTie():
            return _reseed(state, await action.preview(work, state)), say("Yes, change it")
        case CallRound():
            return _early_call(state, action.number, work.now), say("Yes, call it")
        case EraseNameAndNotice():
            erase = say("Erase the tournament's name, venue and prizes for good? Its results stay.")
            return [erase], say("Yes, erase it")


def _names(state: TournamentState, entries: Iterable[EntryId]) -> Words:
    pairs = (PlayerNames.of(state.id, *state.players_of([entry])) for entry in entries)
    return Joined(parts=tuple(pairs), separator=", ")


def _early_call(state: TournamentState, number: int, now: float) -> Iterable[Words]:
    """Yields the question about calling a round early, or nothing if the round is due."""
    playing = len(state.competition.in_play)
    at = state.tournament.settings.round_dates.get(number, 0)
    if number != state.competition.round_to_call or not (playing or at > now):
        return
    yield say("Call round {number} now?", number=number)
    if playing:
        yield say("⚠️ Earlier matches not decided yet: {count}.", count=playing)
    if at > now:
        yield say("⚠️ Its date is {time}.", time=LocalTime(tournament=state.id, at=at))


def _forfeit(
    state: TournamentState, match_id: MatchId, entries: Iterable[EntryId]
) -> Iterable[Words]:
    match = state.competition.match(match_id)
    with_partners = dict.fromkeys(each for e in entries for each in match.side_of(e).entries)
    yield say("Record a forfeit by {pair}?", pair=_names(state, with_partners))
    yield MatchLine(tournament=state.id, match=match_id)
    if match.sides[2:] and state.competition.bracket:
        yield say("⚠️ The final ends, and the standings give the others their places.")
    elif match.sides[2:]:
        yield say("⚠️ That table's match ends, and the others at it score as if they sat out.")


def _withdraw(
    state: TournamentState, accounts: Mapping[EntryId, Account], entry: EntryId
) -> Iterable[Words]:
    is_freed = frees_its_place(state, entry)
    yield say("Withdraw {pair}?", pair=_names(state, [entry]))
    if is_freed:
        yield say("Their place will be free again.")
    elif state.competition.is_at_knock_out and not state.competition.kind.is_for_individuals:
        yield say("They forfeit their match.")
    elif state.competition.kind.is_for_individuals:
        yield say(
            "Their results stand. A match that has begun is played out, and the tables that "
            "have not begun are drawn again."
        )
    else:
        yield say("Their results stand, and they forfeit the matches that they have left.")
    if accounts[entry].paid:
        yield say("💶 That entry is paid.")


def _undo(
    state: TournamentState,
    action: UndoForfeit | UndoWithdrawal | ClearResult | UncallRound,
    now: float,
) -> Iterable[Words]:
    match action:
        case UndoForfeit():
            forfeited = _names(state, state.competition.matches[action.match].forfeited)
            yield say("Take back the forfeit by {pair}?", pair=forfeited)
            yield MatchLine(tournament=state.id, match=action.match)
        case UndoWithdrawal():
            names = _names(state, [action.entry])
            yield say("Take back the withdrawal of {pair}, with its forfeits?", pair=names)
        case ClearResult():
            yield say("Clear this result? The match is then to be played again.")
            yield MatchLine(tournament=state.id, match=action.match)
        case UncallRound():
            yield say("Take back the call of round {number}?", number=action.number)
            if state.tournament.settings.round_dates.get(action.number, inf) <= now:
                yield say("Its date has passed, so it will wait for your call.")


def _take_back(
    state: TournamentState,
    accounts: Mapping[EntryId, Account],
    players: Sequence[int],
    preview: Consequences,
) -> Iterable[Words]:
    yield say_plural(
        "Undo this list? {count} player is taken out:",
        "Undo this list? {count} players are taken out:",
        len(players),
    )
    yield Joined(
        parts=tuple(PlayerNames.of(state.id, player) for player in players[:_MOST_NAMED]),
        separator=", ",
    )
    yield from say_and_more(len(players) - _MOST_NAMED)
    if preview.wipes_draw:
        yield say("⚠️ The whole draw is wiped.")
    yield from _called_off(state, [m for m in preview.unmade if m.status is Status.IN_PLAY])
    if paid := sum(accounts[entry.id].paid for entry in preview.removed_entries):
        yield say("💶 Entries that are paid: {count}.", count=paid)


def _reseed(state: TournamentState, preview: Consequences) -> Iterable[Words]:
    """Yields the question about a tie that changes the knock-out, or nothing if it does not."""
    if preview.unmade:
        yield say("This changes the knock-out. Go ahead?")
    yield from _called_off(state, preview.unmade)


def _fewer_tables(state: TournamentState, most: int | None) -> Iterable[Words]:
    """Yields the question about matches that lose their tables, or nothing if none does."""
    calls = [call for call in state.calls.values() if most and most > 0 and call.number > most]
    if calls:
        yield say("Use fewer tables? These matches lose theirs, and wait for another:")
    for call in calls[:_MOST_CALLED_OFF]:
        yield MatchLine(tournament=state.id, match=call.match)
    yield from say_and_more(len(calls) - _MOST_CALLED_OFF)


def _called_off(state: TournamentState, matches: Sequence[Match]) -> Iterable[Words]:
    for match in matches[:_MOST_CALLED_OFF]:
        line = MatchLine(tournament=state.id, match=match.id)
        yield say("⚠️ This match is called off. {match}", match=line)
    yield from say_and_more(len(matches) - _MOST_CALLED_OFF)


def consequences(
    state: TournamentState, accounts: Mapping[EntryId, Account], preview: Consequences
) -> Iterable[Words]:
    """Yields what goes with a result that is undone or corrected."""
    # A withdrawal's own forfeits are what the question is about.
    lost = [m for m in preview.unmade if not (m.result and m.result.by_withdrawal)]
    yield from _called_off(state, lost)
    for entry in preview.removed_entries:
        yield say("⚠️ The later entry of {pair} is struck off.", pair=_names(state, [entry.id]))
        if accounts[entry.id].paid:
            yield say("💶 That entry is paid.")
    if set(state.competition.settled_ties) - set(preview.competition.settled_ties):
        yield say("⚠️ A tie that was settled by hand goes back to the usual rules.")
    for request in preview.lapsed_requests:
        pair = PlayerNames.of(state.id, *request.people)
        yield say("⚠️ The waiting request of {pair} is struck off.", pair=pair)

"""What an organiser is asked before an action that removes an entry, a match or a name."""

from collections.abc import Iterable, Mapping, Sequence

from bot.chat.tournaments.buttons import Organise
from bot.chat.tournaments.news import Heading, LocalTime, MatchLine, PlayerNames
from bot.chat.ui.notice import Joined, Notice, Words, confirmation, say, say_plural
from bot.services.tournaments import organiser
from bot.services.tournaments.guests import TakeBackList
from bot.services.tournaments.leaving import frees_its_place
from bot.services.tournaments.rounds import CallRound
from bot.services.tournaments.settings import ChangeSetting, EraseNameAndNotice
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.bracket import BoutId, EntryId, Pairing, Status
from engine.competition import Competition, changes
from storage.tournaments.accounts import Account

_MOST_CALLED_OFF = 8
_MOST_NAMED = 12

AskedFirst = (
    organiser.Reject
    | organiser.Forfeit
    | organiser.DoubleForfeit
    | organiser.WithdrawEntry
    | organiser.UndoForfeit
    | organiser.UndoWithdrawal
    | CallRound
    | TakeBackList
    | ChangeSetting
    | EraseNameAndNotice
)


async def question(
    work: Work, state: TournamentState, tapped: Organise, action: AskedFirst
) -> Notice | None:
    """None if it is answered, or needless. An action that cannot be done is refused instead."""
    if not action.works_after_the_end:
        state.check_live()
    with state.refusing():
        if await _is_answered(work, state, action, tapped.confirmed):
            return None
        lines, yes = await _words(work, state, action)
        if not (lines := [*lines]):
            return None
        words = Joined(parts=(*lines, Heading(tournament=state.id)))
    return confirmation(words, yes, tapped.but(confirmed=_progress(state, action)), say("No"))


def _progress(state: TournamentState, action: AskedFirst) -> int:
    """A number that grows when the action comes to take more with it."""
    competition = state.competition
    drawn = competition.last_bout_id if isinstance(action, TakeBackList) else 0
    return competition.last_entry_id + drawn


async def _is_answered(
    work: Work, state: TournamentState, action: AskedFirst, confirmed: int | None
) -> bool:
    if confirmed is not None and isinstance(action, organiser.UndoForfeit):
        preview = await organiser.preview_undo(work, state, action.bout)
        return preview.is_covered_by(confirmed)
    if isinstance(action, TakeBackList):
        return confirmed == _progress(state, action)
    return confirmed is not None


async def _words(
    work: Work, state: TournamentState, action: AskedFirst
) -> tuple[Iterable[Words], Words]:
    """The question's lines, and the label of its yes."""
    accounts = await work.tx.accounts.of(state.id)
    match action:
        case organiser.Reject():
            pair = PlayerNames.of(state.id, *organiser.request_by(state, action.inviter).people)
            return [say("Turn down {pair}?", pair=pair)], say("Yes, turn down")
        case organiser.Forfeit() | organiser.DoubleForfeit():
            both = state.competition.pairing(action.bout).entries
            entries = [action.entry] if isinstance(action, organiser.Forfeit) else both
            state.competition.forfeit(action.bout, *entries)  # Raises if it is too late.
            return _forfeit(state, action.bout, entries), say("Yes, forfeit")
        case organiser.WithdrawEntry():
            return _withdraw(state, accounts, action.entry), say("Yes, withdraw")
        case organiser.UndoForfeit():
            preview = await organiser.preview_undo(work, state, action.bout)
            return _undo(state, accounts, action.bout, preview), say("Yes, take it back")
        case TakeBackList():
            logged, after = await action.preview(work.tx, state)
            return _take_back(state, accounts, logged.players, after), say("Yes, undo it")
        case ChangeSetting():
            most = action.value if action.name == "room_tables" else None
            return _fewer_tables(state, most), say("Yes, change it")
        case EraseNameAndNotice():
            erase = say("Erase the tournament's name, venue and prizes for good? Its results stay.")
            return [erase], say("Yes, erase it")
        case CallRound():
            return _early_call(state, action.number, work.now), say("Yes, call it")
        case organiser.UndoWithdrawal():
            await organiser.preview_return(work, state, action.entry)  # Raises if it is too late.
            names = _names(state, [action.entry])
            words = say("Take back the withdrawal of {pair}, with its forfeits?", pair=names)
            return [words], say("Yes, take it back")


def _names(state: TournamentState, entries: Iterable[EntryId]) -> Words:
    pairs = (PlayerNames.of(state.id, *state.players_of([entry])) for entry in entries)
    return Joined(parts=tuple(pairs), separator=", ")


def _early_call(state: TournamentState, number: int, now: float) -> Iterable[Words]:
    """Nothing, if the round is due."""
    playing, at = (
        len(state.competition.in_play),
        state.tournament.settings.round_dates.get(number, 0),
    )
    if number != state.competition.round_to_call or not (playing or at > now):
        return
    yield say("Call round {number} now? This can't be undone.", number=number)
    if playing:
        yield say("⚠️ Earlier matches not decided yet: {count}.", count=playing)
    if at > now:
        yield say("⚠️ Its date is {time}.", time=LocalTime(tournament=state.id, at=at))


def _forfeit(state: TournamentState, bout: BoutId, entries: Iterable[EntryId]) -> Iterable[Words]:
    yield say("Record a forfeit by {pair}?", pair=_names(state, entries))
    yield MatchLine(tournament=state.id, bout=bout)


def _withdraw(
    state: TournamentState, accounts: Mapping[EntryId, Account], entry: EntryId
) -> Iterable[Words]:
    is_freed = frees_its_place(state, entry)
    yield say("Withdraw {pair}?", pair=_names(state, [entry]))
    if is_freed:
        yield say("Their place will be free again.")
    elif state.competition.bracket:
        yield say("They forfeit their match.")
    else:
        yield say("Their results stand, and they forfeit the matches that they have left.")
    if accounts[entry].paid:
        yield say("💶 That entry is paid.")


def _undo(
    state: TournamentState,
    accounts: Mapping[EntryId, Account],
    bout: BoutId,
    preview: organiser.Revision,
) -> Iterable[Words]:
    forfeited = _names(state, state.competition.pairings[bout].forfeited)
    yield say("Take back the forfeit by {pair}?", pair=forfeited)
    yield MatchLine(tournament=state.id, bout=bout)
    yield from consequences(state, accounts, preview)


def _take_back(
    state: TournamentState,
    accounts: Mapping[EntryId, Account],
    players: Sequence[int],
    after: Competition,
) -> Iterable[Words]:
    change = changes(state.competition, after)
    yield say_plural(
        "Undo this list? {count} player is taken out:",
        "Undo this list? {count} players are taken out:",
        len(players),
    )
    yield Joined(
        parts=tuple(PlayerNames.of(state.id, player) for player in players[:_MOST_NAMED]),
        separator=", ",
    )
    yield from _and_more(len(players) - _MOST_NAMED)
    if state.competition.is_drawn and not after.is_drawn:
        yield say("⚠️ The whole draw is wiped.")
    yield from _called_off(state, [p for p in change.unmade if p.status is Status.IN_PLAY])
    if paid := sum(accounts[entry].paid for entry in change.removed_entries):
        yield say("💶 Entries that are paid: {count}.", count=paid)


def _fewer_tables(state: TournamentState, most: int | None) -> Iterable[Words]:
    """Nothing, if every match keeps its table."""
    calls = [call for call in state.calls.values() if most and most > 0 and call.number > most]
    if calls:
        yield say("Use fewer tables? These matches lose theirs, and wait for another:")
    for call in calls[:_MOST_CALLED_OFF]:
        yield MatchLine(tournament=state.id, bout=call.match)
    yield from _and_more(len(calls) - _MOST_CALLED_OFF)


def _called_off(state: TournamentState, matches: Sequence[Pairing]) -> Iterable[Words]:
    for pairing in matches[:_MOST_CALLED_OFF]:
        line = MatchLine(tournament=state.id, bout=pairing.id)
        yield say("⚠️ This match is called off. {match}", match=line)
    yield from _and_more(len(matches) - _MOST_CALLED_OFF)


def _and_more(count: int) -> Iterable[Words]:
    if count > 0:
        yield say_plural("… and {count} more", "… and {count} more", count)


def consequences(
    state: TournamentState, accounts: Mapping[EntryId, Account], preview: organiser.Revision
) -> Iterable[Words]:
    """What goes with a result that is undone or corrected."""
    yield from _called_off(state, preview.unmade)
    for entry in preview.removed_entries:
        yield say("⚠️ The later entry of {pair} is struck off.", pair=_names(state, [entry.id]))
        if accounts[entry.id].paid:
            yield say("💶 That entry is paid.")
    for request in preview.lapsed_requests:
        pair = PlayerNames.of(state.id, *request.people)
        yield say("⚠️ The waiting request of {pair} is struck off.", pair=pair)

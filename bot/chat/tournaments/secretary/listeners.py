"""Who hears of a table's call, the bell, a reported score and a correction."""

from bot.chat.tournaments.audience import (
    news_for_group,
    news_for_people,
    organisers_chats,
    organisers_of,
    remind,
    resend_status,
    show_overviews,
)
from bot.chat.tournaments.news import MatchLine, decided
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.room.pad import ReportQuestion
from bot.chat.tournaments.room.tables import TablesScreen
from bot.chat.tournaments.secretary.words import CalledTables
from bot.chat.ui.notice import Joined, say, say_plural
from bot.chat.ui.screen import Destination, refresh, resend, show_privately
from bot.services import events
from bot.services.tournaments import scores
from bot.services.work import Work
from storage.chat.messages import Urgency

_CALLS_A_MESSAGE = 16


async def matches_called(work: Work, event: events.MatchesCalled) -> None:
    state, matches = event.state, tuple(call.match for call in event.calls)
    for start in range(0, len(matches), _CALLS_A_MESSAGE):
        some = CalledTables(tournament=state.id, matches=matches[start : start + _CALLS_A_MESSAGE])
        await news_for_group(work, state, some)
    await resend_status(work, state, event.state.players_in(event.calls))
    await show_overviews(work, state.tournament)


async def calls_taken_back(work: Work, event: events.CallsTakenBack) -> None:
    most = event.state.tournament.settings.room_tables or 0
    words = say_plural(
        "🪑 The room has {count} table. The other matches wait for their call.",
        "🪑 The room has {count} tables. The other matches wait for their call.",
        most,
    )
    await news_for_group(work, event.state, words)
    await resend_status(work, event.state, event.state.players_in(event.calls))


async def bell_rang(work: Work, event: events.BellRang) -> None:
    state, count = event.state, len(event.calls)
    numbers = ", ".join(str(call.number) for call in event.calls)
    if event.is_up:
        words = say_plural(
            "🔔 Time is up at table {numbers}.",
            "🔔 Time is up at tables {numbers}.",
            count,
            numbers=numbers,
        )
        await refresh(work, TablesScreen(tournament=state.id), Urgency.SPARE)
    else:
        words = say_plural(
            "⏱ Five minutes left at table {numbers}.",
            "⏱ Five minutes left at tables {numbers}.",
            count,
            numbers=numbers,
        )
    # The organiser may be the only one in the room with Telegram.
    await remind(work, state, [*event.state.players_in(event.calls), *organisers_of(state)], words)


async def score_reported(work: Work, event: events.ScoreReported) -> None:
    """Shows the report, with a sound to those who have to act and silently to its own side."""
    state, match = event.state, event.match.id
    question = ReportQuestion(tournament=state.id, match=match)
    others = state.players_of(entry for entry in event.match.entries if entry != event.entry)
    chats = [*map(Destination, state.reachable(others))]
    if scores.needs_organiser(state, (await work.tx.reports.of(state.id))[match]):
        chats += organisers_chats(state)
    await show_privately(work, question, state.reachable(state.players_of([event.entry])))
    for chat in dict.fromkeys(chats):
        await resend(work, question, chat)
    await refresh(work, Panel.of(state.id), Urgency.SPARE)


async def report_closed(work: Work, event: events.ReportClosed) -> None:
    state, match = event.state, event.state.competition.matches.get(event.match)
    await refresh(work, ReportQuestion(tournament=state.id, match=event.match))
    if event.was_disputed and match and match.is_decided:
        line = MatchLine(tournament=state.id, match=match.id)
        words = say("⚖️ The disputed score is settled.\n{match}", match=line)
        await news_for_people(work, state, state.players_of(match.entries), words)


async def result_corrected(work: Work, event: events.ResultCorrected) -> None:
    state = event.state
    line = MatchLine(tournament=state.id, match=event.match.id)
    words = Joined(parts=(decided(state, event.organiser_id, say("Result corrected")), line))
    await news_for_people(work, state, event.players, words)


async def guest_renamed(work: Work, event: events.GuestRenamed) -> None:
    for chat_id in await work.tx.privacy.chats_near(event.guest_id):
        await work.tx.messages.refresh_chat(chat_id, Urgency.SPARE, work.now)


async def team_renamed(work: Work, event: events.TeamRenamed) -> None:
    await show_overviews(work, event.state.tournament)

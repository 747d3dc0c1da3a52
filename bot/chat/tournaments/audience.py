"""The ways to reach a tournament's group, its players and its organisers."""

from collections.abc import Iterable

from bot.chat.tournaments import news
from bot.chat.tournaments.board import Board
from bot.chat.tournaments.bracket import BracketScreen
from bot.chat.tournaments.delays import Overdue
from bot.chat.tournaments.latecomers import Latecomers
from bot.chat.tournaments.list_questions import OddLines, WhichColumns
from bot.chat.tournaments.namesakes import Namesakes
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.room.tables import TablesScreen
from bot.chat.tournaments.standings import StandingsScreen
from bot.chat.tournaments.standstill import AtStandstill
from bot.chat.tournaments.status import PlayerStatus
from bot.chat.ui.notice import Choice, Joined, News, Words
from bot.chat.ui.screen import (
    Destination,
    Screen,
    refresh,
    resend,
    show,
    show_privately,
    showing,
    unpack_screen,
)
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from storage.chat.messages import Urgency
from storage.tournaments.tournaments import Tournament


def in_group(tournament: Tournament) -> Destination:
    return Destination(tournament.group.chat_id, tournament.thread_id)


def organisers_of(state: TournamentState) -> tuple[int, ...]:
    return tuple(p.id for p in state.people.values() if p.organises and p.is_around)


def organisers_chats(state: TournamentState) -> list[Destination]:
    """Returns the organisers' private chats, or the group if none of them can be reached."""
    return [*map(Destination, organisers_of(state))] or [in_group(state.tournament)]


async def show_overviews(
    work: Work, tournament: Tournament, urgency: Urgency = Urgency.ANSWER
) -> None:
    """Brings the messages that show the whole tournament up to date, such as the board."""
    if tournament.is_live:
        board, to = Board(tournament=tournament.id), in_group(tournament)
        await work.tx.messages.show(showing(work, board, to, urgency, keeps_screen=True))
    else:
        await refresh(work, Board(tournament=tournament.id), urgency)
    panel = Panel.of(tournament.id)
    await refresh(work, panel, max(urgency, Urgency.OWN_HAND))
    await refresh(work, AtStandstill(tournament=tournament.id), Urgency.SPARE)
    await refresh(work, Overdue(tournament=tournament.id), Urgency.SPARE)
    for question in (Latecomers, Namesakes, OddLines, WhichColumns):
        await refresh(work, question(tournament=tournament.id), Urgency.SPARE)
    await refresh(work, BracketScreen(tournament=tournament.id), Urgency.SPARE)
    await refresh(work, TablesScreen(tournament=tournament.id), Urgency.SPARE)
    await refresh(work, StandingsScreen(tournament=tournament.id), Urgency.SPARE)


async def show_status(
    work: Work, state: TournamentState, people: Iterable[int], urgency: Urgency = Urgency.SPARE
) -> None:
    status, chats = PlayerStatus(tournament=state.id), map(Destination, state.reachable(people))
    await work.tx.messages.show(*(showing(work, status, chat, urgency) for chat in chats))


async def resend_status(
    work: Work, state: TournamentState, people: Iterable[int], status: PlayerStatus | None = None
) -> None:
    status = status or PlayerStatus(tournament=state.id)
    chats = map(Destination, state.reachable(people))
    await work.tx.messages.show(*(showing(work, status, chat, resend=True) for chat in chats))


async def news_for_group(work: Work, state: TournamentState, words: Words, *row: Choice) -> None:
    notice = News(words=news.Headed(tournament=state.id, words=words), choices=(row,))
    await show(work, notice, in_group(state.tournament))


async def news_for_people(
    work: Work, state: TournamentState, people: Iterable[int], words: Words, *row: Choice
) -> None:
    notice = News(words=Joined(parts=(words, news.Heading(tournament=state.id))), choices=(row,))
    await show_privately(work, notice, state.reachable(people))


async def remind(work: Work, state: TournamentState, people: Iterable[int], words: Words) -> None:
    await news_for_group(work, state, words)
    await news_for_people(work, state, people, words)


async def ask_organisers(work: Work, state: TournamentState, words: Words, choice: Choice) -> None:
    """Asks the organisers in private, or in the group if none of them can be reached."""
    if organisers := organisers_of(state):
        await news_for_people(work, state, organisers, words, choice)
    else:
        await news_for_group(work, state, words, choice)


async def resend_to_organisers(work: Work, state: TournamentState, screen: Screen) -> None:
    for to in organisers_chats(state):
        await resend(work, screen, to)


async def move_panel_below(work: Work, person_id: int, newest_id: int) -> None:
    """Keeps the panel of a night with real cards last in its chat, unless a hand is open there."""
    tx, panels = work.tx, []
    for tournament in await tx.tournaments.followed_by(person_id):
        key = Panel.of(tournament.id).key
        if tournament.cards and tournament.is_live:
            panels.append(await tx.messages.find(key, person_id))
    latest = max(filter(None, panels), key=lambda panel: panel.message_id or 0, default=None)
    if latest is None or (latest.message_id or newest_id) >= newest_id:
        return
    if await tx.tables.of_person(person_id):
        return
    panel = unpack_screen(latest.screen)
    if isinstance(panel, Panel) and panel.question:
        if await tx.questions.of(person_id):  # The refusal of an answer belongs under its question.
            return
        await show(work, Panel.of(panel.at.tournament), Destination(person_id))
    await tx.messages.move_below(latest, work.now)

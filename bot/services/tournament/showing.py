"""Which of a tournament's messages go out of date, and whom to tell."""

from collections.abc import Callable, Iterable

from bot.screens.drawing import Keyboard
from bot.screens.notice import News
from bot.screens.screen import Screen
from bot.screens.tournament.actions import Turn
from bot.screens.tournament.board import Board
from bot.screens.tournament.bracket import BracketView
from bot.screens.tournament.calls import ReplacementCall
from bot.screens.tournament.card import PlayerCard
from bot.screens.tournament.panel import Panel
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText, private_heading
from bot.services.work import Place, Work
from bot.texts.markup import lines
from storage.messages import Urgency
from storage.tournaments.tournament import Tournament

# Like `Say`, for words that need the tournament's names.
Tell = Callable[[TournamentText], str]
Buttons = Callable[[TournamentText], Keyboard]


def group_place(tournament: Tournament) -> Place:
    return Place(tournament.group.chat_id, tournament.thread_id)


async def redraw(work: Work, tournament: Tournament, urgency: Urgency = Urgency.ANSWER) -> None:
    """The messages that show the whole tournament."""
    await work.show(Board(tournament=tournament.id), group_place(tournament), urgency)
    await work.refresh(Panel(at=Turn(tournament=tournament.id)), max(urgency, Urgency.OWN_HAND))
    await work.refresh(BracketView(tournament=tournament.id), Urgency.SPARE)


async def ring(
    work: Work, sheet: Sheet, people: Iterable[int], card: PlayerCard | None = None
) -> None:
    """Sends each one's card as a new message, which makes a sound."""
    card = card or PlayerCard(tournament=sheet.id)
    marks = [work.mark(card, Place(person), repost=True) for person in _reachable(sheet, people)]
    await work.tx.messages.mark(*marks)


async def update_cards(
    work: Work, sheet: Sheet, people: Iterable[int], urgency: Urgency = Urgency.SPARE
) -> None:
    card = PlayerCard(tournament=sheet.id)
    marks = [work.mark(card, Place(person), urgency) for person in _reachable(sheet, people)]
    await work.tx.messages.mark(*marks)


async def update_every_card(work: Work, tournament: Tournament) -> None:
    await work.refresh(PlayerCard(tournament=tournament.id), Urgency.OWN_HAND)


async def tell_group(
    work: Work,
    sheet: Sheet,
    tell: Tell,
    buttons: Buttons = lambda _: (),
    concerned: Iterable[int] = (),
) -> None:
    """Those concerned are told in private if the group cannot be reached."""
    news = News.of(
        lambda t: tell(TournamentText(t, sheet)),
        lambda t: buttons(TournamentText(t, sheet)),
        fallback=_reachable(sheet, concerned),
    )
    await work.show(news, group_place(sheet.tournament))


async def tell_people(
    work: Work, sheet: Sheet, people: Iterable[int], tell: Tell, buttons: Buttons = lambda _: ()
) -> None:
    news = News.of(
        lambda t: lines(tell(TournamentText(t, sheet)), private_heading(t, sheet.tournament)),
        lambda t: buttons(TournamentText(t, sheet)),
    )
    await work.tell(news, _reachable(sheet, people))


async def tell_organisers(work: Work, sheet: Sheet, tell: Tell, buttons: Buttons) -> None:
    """In the group, if none of them can be reached."""
    if organisers := _organisers(sheet):
        await tell_people(work, sheet, organisers, tell, buttons)
    else:
        await tell_group(work, sheet, tell, buttons)


async def ask_organisers(work: Work, sheet: Sheet, question: Screen) -> None:
    """With a sound, in place of its earlier copy. In the group, if none of them can be reached."""
    for place in [*map(Place, _organisers(sheet))] or [group_place(sheet.tournament)]:
        await work.show(question, place, repost=True)


async def end_calls_to_replace(work: Work, sheet: Sheet, players: Iterable[int]) -> None:
    for player in players:
        await work.refresh(ReplacementCall(tournament=sheet.id, leaving=player))


def _organisers(sheet: Sheet) -> list[int]:
    return _reachable(sheet, (person.id for person in sheet.people.values() if person.organises))


def _reachable(sheet: Sheet, players: Iterable[int]) -> list[int]:
    return [p for p in dict.fromkeys(players) if p in sheet.people and sheet.people[p].reachable]

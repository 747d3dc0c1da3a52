"""Words typed under a hand: whether they are table talk, and for which table."""

from bot.chat.tables import buttons
from bot.chat.tables.choosing import tables_replied_to
from bot.chat.tables.hand import Hand
from bot.chat.tables.text import TableName
from bot.chat.ui.notice import Choice, Joined, Notice, Words, say
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Gone, showing
from bot.chat.updates import PrivateText
from bot.services.tables import talk
from bot.services.tables.flow import has_left
from storage.tables.tables import Table

_MOST_CHOICES = 11
_LATE_SECONDS = 15 * 60


async def read_talk(request: Request, text: str) -> bool:
    """Says the text at a table, unless it may be meant for the bot."""
    update, work, person = request.update, request.work, request.person
    assert isinstance(update, PrivateText)
    if not _may_be_talk(update):
        return False
    tables = await (_replied_to(request) if update.reply_to else _sitting_at(request))
    if not tables or await request.open_question(small_talk_too=True):
        return False
    with_talk = [table for table in tables if table.has_talk][:_MOST_CHOICES]
    if len(tables) == 1 or not with_talk:
        await talk.speak(work, person, tables[0].id, text)
        await _remove_typed(request, update.message_id)
        return True
    answer = buttons.SayAt(draft=await talk.keep_draft(work, person, text), typed=update.message_id)
    rows = [(Choice.of(_label(t), answer.but(table=t.id)),) for t in with_talk]
    question = say("💬 Which table is that for? Reply to a hand, and I needn't ask.")
    none = (Choice.of(say("Don't send it"), answer),)
    await request.send(Notice(words=question, choices=(*rows, none), silent=True))
    return True


async def read_late_talk(request: Request, text: str) -> bool:
    """Answers a word such as "gg", typed just after a match, in one line."""
    work, update = request.work, request.update
    assert isinstance(update, PrivateText)
    if not _may_be_talk(update):
        return False
    if not await work.tx.tables.has_played_since(request.person.id, work.now - _LATE_SECONDS):
        return False
    words = say("The match is over, so nobody else reads that. /start opens the menu.")
    await request.send(Notice(words=words, silent=True))
    return True


async def say_at(request: Request, action: buttons.SayAt) -> None:
    request.check_private()
    if action.table is None:
        await talk.drop_draft(request.work, request.person, action.draft)
    else:
        await talk.speak_draft(request.work, request.person, action.draft, action.table)
    await request.dismiss()
    await _remove_typed(request, action.typed)


def _may_be_talk(update: PrivateText) -> bool:
    text = update.text  # A file comes with none.
    return bool(text) and not update.is_forward and not text.lstrip().startswith("/")


async def _remove_typed(request: Request, message_id: int | None) -> None:
    """Deletes a typed line, since below the hand it would push the cards off the screen."""
    if message_id:
        gone = showing(request.work, Gone(), request.origin, takes_over=(message_id, False))
        await request.work.tx.messages.show(gone)


async def _replied_to(request: Request) -> list[Table]:
    """Returns the tables that the text replies to. A reply to a menu is for the bot."""
    if not isinstance(await request.replied_screen(), Hand | None):
        return []
    return await tables_replied_to(request)


async def _sitting_at(request: Request) -> list[Table]:
    """Returns the tables at which they still sit in company, or else one that is in play."""
    me = request.person.id
    tables = [
        table
        for table in await request.work.tx.tables.of_person(me)
        if (seat := table.seat_of(me)) is not None and not has_left(table.seats[seat])
    ]
    in_company = [table for table in tables if table.has_company]
    return in_company or [table for table in tables if table.is_under_way][:1]


def _label(table: Table) -> Words:
    players = TableName(table=table.id, form="with_players")
    if table.group is None:
        return players
    return Joined(parts=(TableName(table=table.id, form="outside"), players), separator=" · ")

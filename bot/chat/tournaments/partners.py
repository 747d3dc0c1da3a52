"""Whom /register names as a partner."""

import re
from collections.abc import Sequence

from bot.chat.tournaments import buttons
from bot.chat.tournaments.board import InvitationInGroup
from bot.chat.ui.arguments import folded
from bot.chat.ui.notice import Choice, Joined, Words, say
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.screen import PersonId, Reader
from bot.chat.updates import Command
from bot.services.people.profiles import meet
from bot.texts.names import TITLE_LENGTH, clean
from storage.database import Transaction
from storage.people.people import Person
from storage.tournaments.tournaments import Tournament

# With an @, in a link, or with a digit or an underscore, which no first name has.
_USERNAME = re.compile(
    r"(?:@ ?|(?:https?://)?(?:t|telegram)\.me/|^(?=\w*[\d_]\w*$))([A-Za-z]\w{2,31})\b", re.ASCII
)
_FILLERS = {"with", "and", "me", "i", "please", "con", "e", "ed", "io", "insieme", "a", "assieme"}
_MOST_OFFERED = 6
WHO_IS_THAT = say("Name your partner as @username, reply to a message of theirs, or tap Register.")


class FullName(Words, kind="full_name"):
    """These words are a person's whole name and username, which tell them from namesakes."""

    person: PersonId

    async def text(self, tx: Transaction, reader: Reader) -> str:
        if (person := await tx.people.find(self.person)) is None:
            return reader.t("Player")
        name = clean(f"{person.first_name} {person.last_name}", TITLE_LENGTH) or reader.t("Player")
        return f"{name} (@{person.username})" if person.username else name


async def named_partner(
    request: Request, tournament: Tournament, among: Sequence[Tournament] = ()
) -> int | str | None:
    """Returns a person's id, or a username, or None if the command names nobody.

    What is typed counts for more than the message that it replies to. A first name is looked for
    `among` those other tournaments' people too.
    """
    named = request.update.named if isinstance(request.update, Command) else None
    replied = named.user if named else None
    words = [word for word in _words(request.arguments) if word not in _FILLERS]
    own = (request.person.username or "").lower()
    usernames = sorted(_USERNAME.findall(request.arguments), key=lambda name: name.lower() == own)
    is_mention = named is not None and named.is_mention
    if usernames and not (is_mention and replied):
        if usernames[0].lower().endswith("bot"):
            raise _not_a_person(tournament)
        return str(usernames[0])
    if words and not is_mention:
        if replied and _answers_to(Person(**replied.model_dump(exclude={"language"})), words):
            return (await meet(request.work, replied)).id
        return await _called(request, tournament, words, among)
    if replied:
        return (await meet(request.work, replied)).id
    if named and named.is_bot:
        raise _not_a_person(tournament)
    screen = await request.replied_screen()
    inviter = screen.inviter if isinstance(screen, InvitationInGroup) else None
    return None if inviter == request.person.id else inviter


async def known_people(request: Request, tournament: Tournament) -> dict[int, Person]:
    """Returns the tournament's followers and, in its group, whoever has played there."""
    tx = request.work.tx
    players = await tx.people.who_sat_in(tournament.group.id) if request.group else []
    return {person.id: person for person in players} | await tx.followers.of(tournament.id)


def with_register_button(words: Words, tournament: Tournament) -> Refused:
    action = buttons.Register(tournament=tournament.id)
    return Refused(words, Choice.of(say("✍️ Register"), action))


async def _called(
    request: Request, tournament: Tournament, words: list[str], among: Sequence[Tournament]
) -> int:
    """Returns the one known person with that name. A stranger's username is never taken for it."""
    me, known = request.person, dict[int, Person]()
    for each in among or [tournament]:
        known |= await known_people(request, each)
    people = known.values()
    others = [word for word in words if not _answers_to(me, [word])]  # As in "Anna e Bruno".
    for name in (words, others):
        found = [p.id for p in people if p.id != me.id and name and _answers_to(p, name)]
        if len(found) == 1:
            return found[0]
        if 1 < len(found) <= _MOST_OFFERED:
            if among:
                raise Refused(say("Which tournament? Send that again, as a reply to its message."))
            invitations = (buttons.Invite(tournament=tournament.id, partner=p) for p in found)
            choices = (Choice.of(FullName(person=i.partner), i) for i in invitations)
            raise Refused(say("Which of them is your partner?"), *choices, in_column=True)
    if not others:
        return me.id
    for_guests = say("The organiser enters guests with /add.") if tournament.cards else ""
    raise with_register_button(Joined(parts=(WHO_IS_THAT, for_guests)), tournament)


def _answers_to(person: Person, words: list[str]) -> bool:
    """Returns whether the words are one of their names with any initials, or their username."""
    names = _words(f"{person.first_name} {person.last_name}")
    initials = {name[0] for name in names}
    is_name = words[0] in names and all(word in names or word in initials for word in words)
    return is_name or words == [(person.username or "").lower()]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", folded(re.sub(r"[^\w\s]", " ", text)))


def _not_a_person(tournament: Tournament) -> Refused:
    words = say("A bot or a channel can't be your partner. Name a person, or tap Register.")
    return with_register_button(words, tournament)

"""Things to say, kept as data and worded in the reader's language when they are sent."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
)

from bot.chat.ui.buttons import Action, Button, Dismiss, Style, keyboard, only_for
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen
from bot.texts import texts_for
from bot.texts.markup import to_plain
from storage.database import Transaction

_KINDS: dict[str, type["Words"]] = {}


class Words(BaseModel):
    """A piece of text that is still to be worded. People in it are ids, never names.

    It is stored, so never reuse a kind, and add only fields with a default.
    """

    model_config = ConfigDict(frozen=True)
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if kind and _KINDS.setdefault(kind, cls) is not cls:
            raise TypeError(f"two sorts of words have the kind {kind!r}")
        cls.kind = kind or ""

    @abstractmethod
    async def text(self, tx: Transaction, reader: Reader) -> str: ...


def _unpack(value: object, info: ValidationInfo) -> object:
    if not isinstance(value, dict):
        return value
    return _KINDS[value["kind"]].model_validate(value, context=info.context)


def _pack(value: object) -> object:
    if not isinstance(value, Words):
        return value
    return {"kind": value.kind, **value.model_dump(mode="json", exclude_defaults=True)}


# A plain string or number reads the same in every language, and must hold nobody's name.
Value = Annotated[Words | str | int, PlainValidator(_unpack), PlainSerializer(_pack)]


async def worded(value: Value, tx: Transaction, reader: Reader) -> str:
    return await value.text(tx, reader) if isinstance(value, Words) else str(value)


class Phrase(Words, kind="phrase"):
    """A message and its placeholders' values. It stays in English if no catalogue has it."""

    message: str
    plural: str | None = None
    count: int = 0
    values: dict[str, Value] = {}

    async def text(self, tx: Transaction, reader: Reader) -> str:
        values = {name: await worded(value, tx, reader) for name, value in self.values.items()}
        if self.plural is None:
            return reader.t(self.message, **values)
        return reader.t.plural(self.message, self.plural, self.count, **values)


class Joined(Words, kind="joined"):
    """Joins several parts, and leaves out those that turn out empty."""

    parts: tuple[Value, ...]
    separator: str = "\n"

    async def text(self, tx: Transaction, reader: Reader) -> str:
        parts = [await worded(part, tx, reader) for part in self.parts]
        return self.separator.join(filter(None, parts))


class Name(Words, kind="name"):
    """A name as it was written, and everyone whom it may mean. Erasing one of them removes it."""

    people: tuple[PersonId, ...]
    written: str

    @field_validator("written")
    @classmethod
    def _unless_erased(cls, written: str, info: ValidationInfo) -> str:
        return "" if any(person < 0 for person in info.data["people"]) else written

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return self.written or reader.t("Player")


def say(message: str, /, **values: Value) -> Phrase:
    """Returns a message to be worded later, like `t(...)`, once its reader is known."""
    return Phrase(message=message, values=values)


def say_plural(one: str, many: str, count: int, /, **values: Value) -> Phrase:
    return Phrase(message=one, plural=many, count=count, values=values)


def _without_erased(data: str, info: ValidationInfo) -> str:
    if (erased := info.context) is None:
        return data
    old, new = str(erased.person.id), str(erased.nameless_id)
    return ":".join(new if part == old else part for part in data.split(":"))


class Choice(BaseModel):
    """A notice's button."""

    label: Value
    data: Annotated[str, AfterValidator(_without_erased)] | None = None
    url: str | None = None
    style: Style | None = None

    @classmethod
    def of(cls, label: Value, action: Action, style: Style | None = None) -> Self:
        return cls(label=label, data=action.pack(), style=style)

    async def button(self, tx: Transaction, reader: Reader) -> Button:
        label = to_plain(await worded(self.label, tx, reader))
        return Button(label, self.data, self.url, self.style)


Choices = tuple[tuple[Choice, ...], ...]


class Notice(Screen, kind="notice.2"):
    """Words and buttons that are sent once, and not kept up to date."""

    words: Value
    choices: Choices = ()
    language: str | None = None  # If it is not to be the chat's.
    tournament: int | None = None  # What it is about, if its words do not say.
    silent: bool = False
    owner: PersonId | None = None  # The only person who may tap its buttons.
    fallback: tuple[PersonId, ...] = ()  # Who is told in private if the group cannot be reached.

    @property
    def private_fallback(self) -> tuple[int, ...]:
        return self.fallback

    def asking(self, person_id: int) -> Self:
        return self.model_copy(update={"owner": person_id}) if any(self.choices) else self

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        if self.language:
            reader = replace(reader, t=texts_for(self.language))
        rows = [
            [only_for(self.owner, await choice.button(tx, reader)) for choice in row]
            for row in self.choices
        ]
        text = await worded(self.words, tx, reader)  # Empty if all that it told of has passed.
        return Rendered(text, keyboard(*rows), silent=self.silent) if text else None


class News(Notice, kind="news.2"):
    """A notice that goes out in one message with others, when several wait for the same chat."""

    merges = True


def confirmation(question: Words, yes: Words, action: Action, no: Words) -> Notice:
    """Returns a notice that asks before doing something that cannot be taken back."""
    choices = (Choice.of(yes, action, "danger"), Choice.of(no, Dismiss()))
    return Notice(words=question, choices=(choices,))


def for_admins(words: Words) -> Words:
    """Adds a hint for anonymous admins to a refusal, since the bot cannot tell who is one."""
    return say(
        "{refusal}\nAnonymous admin? Make me an admin too, so that I can recognise you.",
        refusal=words,
    )


NOT_AN_ORGANISER = for_admins(
    say("Only the tournament's organiser, or one of the group's admins, can do that.")
)

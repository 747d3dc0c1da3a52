"""A tournament's settings: one model, whose fields say how an organiser sees and changes them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum, StrEnum, auto
from functools import cache
from itertools import count
from math import ceil
from typing import Annotated, Any, Self

from engine.match import DEFAULT_FORMAT, Format
from engine.rules import Options
from engine.tournament import Competition, Kind, RankBy, Settings
from engine.tournament.rounds.draw import RoundByRound
from engine.tournament.rounds.league import group_count
from storage.people.groups import TURN_CLOCKS

_LONGEST_NOTICE = 600
MOST_ROUNDS = 128


class Wording:
    """An English message and its values. `python -m bot.texts` finds it, to be translated."""

    def __init__(self, message: str, /, **values: Any) -> None:
        self.message, self.values = message, values


class Menu(StrEnum):
    """The pages of the organiser's panel that list settings."""

    SETTINGS = "settings"
    REGISTRATION = "registration"
    ROUNDS = "options"
    TABLE = "play"
    GAME = "game"
    DEALS = "deals"


class Unit(Enum):
    """What a setting's value is, which decides how it is shown and how it is typed."""

    SWITCH = auto()  # Its choices are the values for off and for on.
    NUMBER = auto()
    SECONDS = auto()
    MINUTES = auto()
    MONEY = auto()  # In hundredths of the tournament's currency.
    TIME = auto()
    FORMAT = auto()
    LINE = auto()
    TEXT = auto()


class Lock(Enum):
    """The moment after which a setting can no longer be changed."""

    THE_END = auto()
    REGISTRATION_ENDS = auto()
    PLAY_BEGINS = auto()
    PLAY_RESTS_ON_IT = auto()  # The competition says when, in `fixed_settings`.


@dataclass(frozen=True)
class Setting:
    """How an organiser sees and changes the field that this annotates."""

    label: Wording
    menu: Menu | None  # None if no menu has a row for it.
    unit: Unit = Unit.SWITCH
    # The values that have a button. If they depend on the entries, the competition checks them.
    choices: Sequence[Any] | Callable[[Competition], Sequence[int]] = (False, True)
    typed: range = range(0)  # The numbers that may be typed, or the lengths of a text.
    note: Wording | None = None
    applies: Callable[[Competition], bool] = lambda _: True
    locks: Lock = Lock.THE_END
    # For a field that holds a value for each round: the rounds that may have one.
    rounds: Callable[[Competition], range] | None = None
    # The label and the note, for the kinds that need other words.
    wording: Mapping[Kind, tuple[Wording, Wording]] = field(default_factory=dict)
    position: int = field(default_factory=count().__next__)  # Menus follow the source's order.

    def is_part_of(self, name: str, competition: Competition) -> bool:
        """Returns whether the tournament has this setting, given its kind and other settings."""
        is_for_some_kinds = any(name in kind.options for kind in Kind)
        is_for_others = is_for_some_kinds and name not in competition.kind.options
        return self.applies(competition) and not is_for_others

    def words_for(self, kind: Kind) -> tuple[Wording, Wording | None]:
        """Returns the label and the note."""
        return self.wording.get(kind, (self.label, self.note))

    def is_locked(self, name: str, competition: Competition) -> bool:
        return {
            Lock.THE_END: False,
            Lock.REGISTRATION_ENDS: not competition.is_open,
            Lock.PLAY_BEGINS: not (competition.is_open or competition.before_start),
            Lock.PLAY_RESTS_ON_IT: name in competition.fixed_settings,
        }[self.locks]

    @property
    def switch(self) -> Sequence[Any]:
        """A switch's values for off and for on."""
        assert not callable(self.choices)
        return self.choices


def settings_of(competition: Competition) -> "TournamentSettings":
    """Returns the settings of a competition that belongs to a tournament."""
    assert isinstance(competition.settings, TournamentSettings)
    return competition.settings


def expected_entries(competition: Competition) -> int:
    """Returns the number of entries to plan for: all the places, until registration ends."""
    return competition.size if competition.is_open else len(competition.ranked)


def _with_cards(competition: Competition) -> bool:
    return settings_of(competition).cards


def _on_phones(competition: Competition) -> bool:
    return not settings_of(competition).cards


def _not_chiamata(competition: Competition) -> bool:
    return competition.kind is not Kind.CHIAMATA


def _two_sides_on_phones(competition: Competition) -> bool:
    return _on_phones(competition) and _not_chiamata(competition)


def _knock_out_rounds(competition: Competition) -> range:
    return range(competition.knock_out_rounds)


def _group_counts(competition: Competition) -> list[int]:
    entries = expected_entries(competition)
    return sorted({group_count(entries, wanted) for wanted in range(1, entries + 1)})


def _can_be_resized(competition: Competition) -> bool:
    """Only at the door does the draw wait for the organiser, however many places there are."""
    return competition.at_the_door and not (competition.closed or competition.kind.is_knock_out)


def _sizes(competition: Competition) -> list[int]:
    waiting = ceil(len(competition.unpaired) / competition.settings.entry_size)
    taken = len(competition.entries) + competition.held + waiting
    return [size for size in competition.kind.sizes if size >= taken]


def _round_counts(competition: Competition) -> range:
    if not isinstance(competition.draw, RoundByRound):
        return range(0)
    most = competition.draw.most_rounds(expected_entries(competition))
    return range(competition.last_round or 1, most + 1)


class TournamentSettings(Settings):
    """All of a tournament's settings: the competition's rules, and what the bot adds to them."""

    cards: bool = False  # Real ones: the bot opens no table.
    currency: str = "€"

    name: Annotated[
        str,
        Setting(
            Wording("Name"),
            Menu.SETTINGS,
            Unit.LINE,
            typed=range(1, 61),
            note=Wording("Send me the tournament's name."),
        ),
    ] = ""
    format: Annotated[
        Format,
        Setting(Wording("Match format"), Menu.SETTINGS, Unit.FORMAT, locks=Lock.PLAY_RESTS_ON_IT),
    ] = DEFAULT_FORMAT
    # A knock-out round is known by its distance from the final, which no early close changes.
    round_formats: Annotated[
        Mapping[int, Format],
        Setting(Wording("Match format"), None, Unit.FORMAT, rounds=_knock_out_rounds),
    ] = {}
    ties_stand: Annotated[
        bool, Setting(Wording("A 60–60 counts as a deal"), Menu.DEALS, applies=_not_chiamata)
    ] = False
    starts_at: Annotated[
        float | None,
        Setting(Wording("Starting time"), Menu.SETTINGS, Unit.TIME, locks=Lock.PLAY_BEGINS),
    ] = None
    third_place: Annotated[
        bool,
        Setting(
            Wording("Match for third place"),
            Menu.SETTINGS,
            applies=lambda competition: competition.knock_out_rounds > 1,
        ),
    ] = False
    fee: Annotated[
        int | None,
        Setting(
            Wording("Entry fee"),
            Menu.SETTINGS,
            Unit.MONEY,
            choices=(200, 500, 1000, 1500, 2000, 3000, None),
            typed=range(1, 1_000_001),
            note=Wording("What does each entry pay? Pick an amount, or type one such as 7.50 €."),
        ),
    ] = None
    notice: Annotated[
        str,
        Setting(
            Wording("Venue and prizes"),
            Menu.SETTINGS,
            Unit.TEXT,
            typed=range(_LONGEST_NOTICE + 1),
            note=Wording(
                "Send me the venue, the prizes and any house rules, in up to {most} characters. "
                "They go on the tournament's message.",
                most=_LONGEST_NOTICE,
            ),
        ),
    ] = ""

    size: Annotated[
        int,
        Setting(
            Wording("Places"),
            Menu.REGISTRATION,
            Unit.NUMBER,
            choices=_sizes,
            applies=_can_be_resized,
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ]
    check_in: Annotated[
        bool,
        Setting(Wording("Check-in at the door"), Menu.REGISTRATION, locks=Lock.PLAY_RESTS_ON_IT),
    ] = False
    needs_approval: Annotated[
        bool,
        Setting(Wording("Approve each entry"), Menu.REGISTRATION, locks=Lock.REGISTRATION_ENDS),
    ] = False
    max_reentries: Annotated[
        int | None,
        Setting(
            Wording("Cap on re-entries"),
            Menu.REGISTRATION,
            Unit.NUMBER,
            choices=(None, 0, 1, 2, 3, 5),
            note=Wording("How many times may each person enter again?"),
            locks=Lock.REGISTRATION_ENDS,
        ),
    ] = None
    closes_at: Annotated[
        float | None,
        Setting(
            Wording("Closing time"), Menu.REGISTRATION, Unit.TIME, locks=Lock.REGISTRATION_ENDS
        ),
    ] = None

    twice: Annotated[
        bool, Setting(Wording("Meet twice"), Menu.ROUNDS, locks=Lock.PLAY_RESTS_ON_IT)
    ] = False
    teammates_meet: Annotated[
        bool,
        Setting(
            Wording("Teammates meet"),
            Menu.ROUNDS,
            applies=lambda competition: competition.settings.edition > 1,
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ] = False
    groups: Annotated[
        int | None,
        Setting(
            Wording("Number of groups"),
            Menu.ROUNDS,
            Unit.NUMBER,
            choices=_group_counts,
            note=Wording("A group has 3 to 6 entries. If fewer enter, there may be fewer groups."),
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ] = None
    qualifiers: Annotated[
        int,
        Setting(
            Wording("Qualifiers from each group"),
            Menu.ROUNDS,
            Unit.NUMBER,
            choices=range(1, 6),
            note=Wording("How many from each group go through to the knock-out?"),
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ] = 2
    rounds: Annotated[
        int | None,
        Setting(
            Wording("Number of rounds"),
            Menu.ROUNDS,
            Unit.NUMBER,
            choices=_round_counts,
            note=Wording("There can be up to half as many rounds as entries."),
            wording=dict.fromkeys(
                (Kind.MIXER, Kind.CHIAMATA),
                (Wording("Number of rounds"), Wording("Each round has new tables.")),
            ),
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ] = None
    finalists: Annotated[
        int,
        Setting(
            Wording("Final knock-out"),
            Menu.ROUNDS,
            Unit.NUMBER,
            choices=lambda competition: competition.kind.finalists,
            note=Wording(
                "How many of the best play a knock-out at the end? With 0, the standings decide."
            ),
            wording={
                Kind.CHIAMATA: (
                    Wording("Final table"),
                    Wording(
                        "The best five can play one more match, from zero, for the first five "
                        "places. With 0, the standings decide."
                    ),
                )
            },
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ] = 0
    computers_fill: Annotated[
        bool,
        Setting(
            Wording("Computer players fill a table"), Menu.ROUNDS, applies=_two_sides_on_phones
        ),
    ] = False
    called_rounds: Annotated[
        bool,
        Setting(Wording("Call each round"), Menu.ROUNDS),
    ] = False
    round_dates: Annotated[
        Mapping[int, float],
        Setting(
            Wording("Round dates"),
            Menu.ROUNDS,
            Unit.TIME,
            note=Wording("A round is called at its date."),
            applies=lambda competition: competition.settings.called_rounds,
            rounds=lambda _: range(1, MOST_ROUNDS + 1),
        ),
    ] = {}
    rank_by: Annotated[
        RankBy,
        Setting(
            Wording("Rank by score"),
            Menu.ROUNDS,
            choices=(RankBy.WINS, RankBy.SCORE),
            applies=lambda competition: not competition.kind.is_for_individuals,
            locks=Lock.PLAY_RESTS_ON_IT,
        ),
    ] = RankBy.WINS

    turn_seconds: Annotated[
        int | None,
        Setting(
            Wording("Turn clock"),
            Menu.TABLE,
            Unit.SECONDS,
            choices=TURN_CLOCKS,
            note=Wording("The time for a turn."),
            applies=_on_phones,
        ),
    ] = None
    no_show_seconds: Annotated[
        int,
        Setting(
            Wording("No-show time"),
            Menu.TABLE,
            Unit.SECONDS,
            choices=(120, 300, 600, 1800, 3600, 24 * 3600),
            note=Wording("How long to wait for a side that is missing, before it forfeits."),
            applies=_two_sides_on_phones,
        ),
    ] = 600
    waits_for_ready: Annotated[
        bool, Setting(Wording("Wait until all are ready"), Menu.TABLE, applies=_on_phones)
    ] = False
    talk_allowed: Annotated[
        bool, Setting(Wording("Table talk"), Menu.TABLE, applies=_on_phones)
    ] = False
    room_tables: Annotated[
        int | None,
        Setting(
            Wording("Tables in the room"),
            Menu.TABLE,
            Unit.NUMBER,
            choices=(2, 3, 4, 5, 6, 8, 10, 12, 16, None),
            typed=range(1, 129),
            note=Wording("Matches wait their turn for a free table. Pick a number, or type it."),
            applies=_with_cards,
        ),
    ] = None
    round_minutes: Annotated[
        int | None,
        Setting(
            Wording("Length of a round"),
            Menu.TABLE,
            Unit.MINUTES,
            choices=(15, 20, 25, 30, 40, 45, 60, 90, None),
            typed=range(1, 601),
            note=Wording(
                "Each match has this long from its call. I tell the room five minutes before the "
                "end, and at the end. Pick a length, or type the minutes."
            ),
            applies=_with_cards,
        ),
    ] = None
    round_deadlines: Annotated[
        Mapping[int, float],
        Setting(
            Wording("Round deadlines"),
            Menu.TABLE,
            Unit.TIME,
            note=Wording(
                "Players are reminded before it. When it passes, you decide the late matches."
            ),
            applies=lambda competition: competition.knock_out_rounds > 0,
            rounds=_knock_out_rounds,
        ),
    ] = {}

    winner_draws_first: Annotated[
        bool, Setting(Wording("Winner draws first"), Menu.GAME, applies=_not_chiamata)
    ] = False
    show_score: Annotated[bool, Setting(Wording("Show the running score"), Menu.GAME)] = False
    open_last_hands: Annotated[
        bool, Setting(Wording("Partners show their last hands"), Menu.GAME, applies=_not_chiamata)
    ] = False
    signals: Annotated[bool, Setting(Wording("Signals"), Menu.GAME, applies=_not_chiamata)] = False

    @property
    def options(self) -> Options:
        """The rules of the game that its tables are opened with."""
        return Options(**{option.name: getattr(self, option.name) for option in fields(Options)})

    def but(self, **changed: Any) -> Self:
        """Returns changed settings, in which every format follows `ties_stand`.

        Rounds keep their dates only if they are called.
        """
        new = super().but(**changed)
        own = {n: replace(f, ties_stand=new.ties_stand) for n, f in new.round_formats.items()}
        following = {
            "format": replace(new.format, ties_stand=new.ties_stand),
            "round_formats": own,
            "round_dates": new.round_dates if new.called_rounds else {},
        }
        return new.model_copy(update=following)


@cache
def described() -> dict[str, Setting]:
    """Returns the settings that an organiser can change, by name, in the order of the menus."""
    found = [
        (name, setting)
        for name, info in TournamentSettings.model_fields.items()
        for setting in info.metadata
        if isinstance(setting, Setting)
    ]
    return dict(sorted(found, key=lambda item: item[1].position))

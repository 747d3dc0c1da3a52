"""One immutable knock-out bracket, for fixed tournaments and for those with re-entry.

Every operation takes a `Bracket` and returns a new one, or raises a `BracketError` (see `errors`).
Each costs about one pass over the bracket. Players are opaque integers, and a computer pair is an
entry like any other. `changes` then says what to store, which tables to open and what to tell:

>>> from random import Random
>>> lot = Random(1)
>>> bracket = enter(open_bracket(Kind.REENTRY, 4), (10, 11), lot)
>>> waiting_for(bracket, 1).entries
1
>>> playing = enter(bracket, (20, 21), lot)
>>> [(match.id, match.sides) for match in changes(bracket, playing).started]
[(1, (1, 2))]
>>> decided = record_win(playing, bout=1, winner=2)
>>> decided.standing(1).is_knocked_out
True
>>> again = enter(decided, (10, 11), lot)
>>> again.standing(again.last_entry_id).is_reentry
True
>>> undo_result(again, bout=1).removed_entries
(Entry(id=3, players=(10, 11), registered=(10, 11)),)

Stored: the `Bracket`'s plain fields are one row, and each `Entry` and `Bout` (a match) is another.
To load it, pass them to `Bracket`, entries and bouts in order of id. Ids are never used again.

Derived, on first use: a `Pairing` for each bout (its sides, status, winner and round) and a
`Standing` for each entry. Nothing is moved forward by hand: a bout names where its two sides come
from, so recording an outcome is the whole advance.

A side is an entry's id, `Gap.UNDECIDED` or `Gap.BYE`. A forfeit is a mark on a side that has an
entry, and a withdrawal is a forfeit that need not wait for the opponent to be known.

Left to the caller: the clock (`postpone`, `start`, `close`), consent and approval, whom a held
place is for, pausing, formats, and which matches have had a card played (`undo_result`). An undo
can give a bout other pairs, so a table belongs to a bout *and* its sides. It can also remove a
re-entry from a full bracket, which is then open again.
"""

from engine.bracket.closing import ClosePreview, close, preview_close
from engine.bracket.diff import Changes, changes
from engine.bracket.draw import Lot
from engine.bracket.errors import BracketError
from engine.bracket.estimate import (
    Night,
    estimate_night,
    estimate_wait,
    fewest_pairs,
    match_minutes,
)
from engine.bracket.pairings import Gap, Pairing, Side, Status
from engine.bracket.ranking import Podium, placings, podium
from engine.bracket.records import (
    Bout,
    BoutId,
    Entry,
    EntryId,
    Origin,
    Pair,
    PlayerId,
    Role,
    Source,
)
from engine.bracket.registration import (
    check_entry,
    enter,
    hold_places,
    open_bracket,
    postpone,
    set_cap,
    start,
    substitute,
    withdraw,
)
from engine.bracket.results import double_forfeit, forfeit, record_win
from engine.bracket.standings import Stage, Standing
from engine.bracket.state import SIZES, Bracket, Kind, check_size
from engine.bracket.third_place import set_third_place
from engine.bracket.undo import Undo, undo_result
from engine.bracket.waiting import Wait, waiting_for

__all__ = [
    "SIZES",
    "Bout",
    "BoutId",
    "Bracket",
    "BracketError",
    "Changes",
    "ClosePreview",
    "Entry",
    "EntryId",
    "Gap",
    "Kind",
    "Lot",
    "Night",
    "Origin",
    "Pair",
    "Pairing",
    "PlayerId",
    "Podium",
    "Role",
    "Side",
    "Source",
    "Stage",
    "Standing",
    "Status",
    "Undo",
    "Wait",
    "changes",
    "check_entry",
    "check_size",
    "close",
    "double_forfeit",
    "enter",
    "estimate_night",
    "estimate_wait",
    "fewest_pairs",
    "forfeit",
    "hold_places",
    "match_minutes",
    "open_bracket",
    "placings",
    "podium",
    "postpone",
    "preview_close",
    "record_win",
    "set_cap",
    "set_third_place",
    "start",
    "substitute",
    "undo_result",
    "waiting_for",
    "withdraw",
]

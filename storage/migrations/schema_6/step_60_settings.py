"""Gathers a tournament's settings in one JSON column, and types the values in its log."""

import json
import re
import sqlite3
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

_Row = dict[str, Any]

_OF_TOURNAMENTS = (
    *("name", "needs_approval", "cards", "waits_for_ready", "talk_allowed", "options"),
    *("round_deadlines", "round_dates", "turn_seconds", "no_show_seconds", "room_tables"),
    *("round_minutes", "fee", "currency", "notice", "starts_at", "closes_at"),
)
_OF_BRACKETS = (
    *("kind", "size", "max_reentries", "third_place", "ties_stand", "entry_size", "rank_by"),
    *("partners_by_lot", "called_rounds", "twice", "groups", "rounds", "qualifiers", "finalists"),
)
_FLAGS = (
    *("needs_approval", "cards", "waits_for_ready", "talk_allowed", "third_place", "ties_stand"),
    *("partners_by_lot", "called_rounds", "twice"),
)
_OPTIONS = ("winner_draws_first", "show_score", "open_last_hands", "signals")

_KEPT = """id, stamp, held, before_start, closed, last_entry_id, last_bout_id, planned_rounds,
    called_round, cut_short"""
_REBUILD_BRACKETS = (
    "DROP TRIGGER no_entry_past_the_size",
    f"CREATE TEMP TABLE kept_brackets AS SELECT {_KEPT} FROM brackets",
    "DROP TABLE brackets",
    """CREATE TABLE brackets (
    id INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    stamp INTEGER NOT NULL,  -- Random, and new with each change of row, settings, entry or match.
    held INTEGER NOT NULL,
    before_start INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    last_entry_id INTEGER NOT NULL,
    last_bout_id INTEGER NOT NULL,
    planned_rounds INTEGER NOT NULL,
    called_round INTEGER NOT NULL,
    cut_short INTEGER NOT NULL
)""",
    "INSERT INTO brackets SELECT * FROM kept_brackets",
    "DROP TABLE kept_brackets",
    """CREATE TRIGGER no_entry_past_the_size AFTER INSERT ON entries
WHEN (SELECT count(*) FROM entries WHERE tournament_id = NEW.tournament_id AND NOT removed) > (
    SELECT json_extract(settings, '$.size') FROM tournaments
    WHERE id = NEW.tournament_id AND json_extract(settings, '$.kind') != 'swiss'
)
BEGIN SELECT raise(ABORT, 'the bracket is full'); END""",
)

# The setting that each old kind of action changed.
_SWITCHES = {
    "third": "third_place",
    "approval": "needs_approval",
    "ties": "ties_stand",
    "twice": "twice",
    "called": "called_rounds",
    "ready": "waits_for_ready",
    "talk": "talk_allowed",
    "notice": "notice",  # The log says only whether there is one.
}
_NUMBERS = {
    "cap": "max_reentries",
    "tables": "room_tables",
    "length": "round_minutes",
    **{name: name for name in ("groups", "qualifiers", "rounds", "finalists")},
}
_LENGTHS = {"clock": "turn_seconds", "no_show": "no_show_seconds"}
_TIMES = {
    "start": "starts_at",
    "closing": "closes_at",
    "deadline": "round_deadlines",
    "date": "round_dates",
}
_PAGES = {
    **_NUMBERS,
    **_TIMES,
    "clocks": "no_show_seconds",
    "turn": "turn_seconds",
    "deadlines": "round_deadlines",
    "dates": "round_dates",
}
_SECONDS = {"": 1, "s": 1, "min": 60, "h": 3600}


def upgrade(connection: sqlite3.Connection) -> None:
    connection.execute("ALTER TABLE tournaments ADD COLUMN settings TEXT NOT NULL DEFAULT '{}'")
    for row in _rows(connection, "SELECT * FROM tournaments JOIN brackets USING (id)"):
        stored = json.dumps(_settings(row))
        connection.execute("UPDATE tournaments SET settings = ? WHERE id = ?", (stored, row["id"]))
    _convert_log(connection)
    for statement in _REBUILD_BRACKETS:
        connection.execute(statement)
    for column in _OF_TOURNAMENTS:
        connection.execute(f"ALTER TABLE tournaments DROP COLUMN {column}")
    connection.executemany(
        "UPDATE messages SET screen = replace(screen, ?, ?) WHERE screen LIKE 'panel %'",
        [(f'"page":"{old}"', f'"page":"{new}"') for old, new in _PAGES.items()],
    )


def _rows(connection: sqlite3.Connection, sql: str) -> list[_Row]:
    cursor = connection.execute(sql)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def _settings(row: _Row) -> _Row:
    settings = {name: row[name] for name in (*_OF_BRACKETS, *_OF_TOURNAMENTS)}
    options, exact_rounds = settings.pop("options").split(), json.loads(row["exact_rounds"])
    ties_stand = bool(row["ties_stand"])
    return {
        **settings,
        **{name: bool(row[name]) for name in _FLAGS},
        **{name: name in options for name in _OPTIONS},
        **{name: json.loads(row[name]) for name in ("round_deadlines", "round_dates")},
        "format": {"target": row["target"], "exact": bool(row["exact"]), "ties_stand": ties_stand},
        "round_formats": {
            number: {"target": own, "exact": int(number) in exact_rounds, "ties_stand": ties_stand}
            for number, own in json.loads(row["round_targets"]).items()
        },
    }


def _convert_log(connection: sqlite3.Connection) -> None:
    logged = """SELECT logged.id, action, detail, made_at,
            coalesce(time_zone, 'Europe/Rome') AS zone
        FROM organiser_actions AS logged JOIN tournaments ON tournaments.id = tournament_id
        JOIN groups ON groups.id = group_id"""
    for row in _rows(connection, logged):
        setting = _new_value(row)
        action = "setting" if setting else row["action"]
        detail = {"setting": setting} if setting else _detail(action, row["detail"])
        connection.execute(
            "UPDATE organiser_actions SET action = ?, detail = ? WHERE id = ?",
            (action, json.dumps(detail), row["id"]),
        )


def _new_value(row: _Row) -> _Row | None:
    """Returns the setting and the value that a row logged, or None for any other action."""
    action, text = row["action"], row["detail"]
    is_set = text not in ("–", "")
    value: object
    if action in _SWITCHES:
        name, value = _SWITCHES[action], is_set
    elif action in _NUMBERS:
        name, value = _NUMBERS[action], int(text.split()[0]) if is_set else None
    elif action in _LENGTHS:
        parts = re.findall(r"(\d+) ?(s|min|h|)", text)
        name, value = _LENGTHS[action], sum(int(n) * _SECONDS[unit] for n, unit in parts) or None
    elif action in _TIMES:
        name, value = _TIMES[action], _moment(row) if is_set else None
    elif action in ("format", "deals"):  # Which round it was for was not logged.
        name = "format" if is_set else "round_formats"
        value = {"target": int(text), "exact": action == "deals"} if is_set else None
    elif action == "by_score":
        name, value = "rank_by", "score" if is_set else "wins"
    elif action == "option":
        name, value = text.split()[0], text.endswith("✓")
    else:
        return _typed_value(row) if action in ("fee", "name") else None
    return {"name": name, "value": value}


def _typed_value(row: _Row) -> _Row:
    name, text = row["action"], row["detail"]
    if name == "name":
        return {"name": name, "value": text}
    if text == "–":
        return {"name": name, "value": None}
    amount, currency = text.split()
    return {"name": name, "value": int(amount.replace(".", "")), "currency": currency}


def _moment(row: _Row) -> int:
    """Schema 4 logged a time as "27/12 21:30": the first such day that had not long passed."""
    if row["detail"].isdecimal():
        return int(row["detail"])
    day, month, hour, minute = map(int, re.findall(r"\d+", row["detail"]))
    made = datetime.fromtimestamp(row["made_at"] - 2 * 24 * 3600, ZoneInfo(row["zone"]))
    year = made.year + ((month, day) < (made.month, made.day))
    return int(datetime(year, month, day, hour, minute, tzinfo=made.tzinfo).timestamp())


def _detail(action: str, text: str) -> _Row:
    if not text:
        return {}
    match action:
        case "paid" | "wall" | "weekly":
            return {"on": text == "✓"}
        case "close":
            return {"with_computers": True}
        case "zone":
            return {"zone": text}
        case "add":
            return {"last_entries": [int(entry) for entry in text.split()]}
        case "result" | "correct":
            return {"scores": [_score(score) for score in text.split(" → ")]}
    return {"number": int(text)}


def _score(text: str) -> _Row:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    return {"score": numbers or None, "by_forfeit": "🏳" in text}

"""Keeps each forum message's topic, and converts the waiting notices that have an old shape."""

import json
import re
import sqlite3
import unicodedata
from collections import defaultdict
from typing import Any

_Json = dict[str, Any]

_NAME_LENGTH = 16
_BLANKS = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0\u17b4\u17b5\u034f]")
_JOINER = "\u200d"
_LINK_BREAK = "\u2060"
_MENTION = "\x0e(?P<id>[0-9]+)\x0f.*?\x10"
_STANDSTILLS = {"It's time to start": "not_full", "It's closing time": "too_few"}


def upgrade(connection: sqlite3.Connection) -> None:
    _keep_topics(connection)
    _convert_worded_notices(connection)
    _convert_requests_to_close(connection)


def _keep_topics(connection: sqlite3.Connection) -> None:
    connection.execute(
        """CREATE TABLE topics (
            chat_id INTEGER NOT NULL,
            message_id INTEGER NOT NULL,
            thread_id INTEGER NOT NULL,
            PRIMARY KEY (chat_id, message_id)
        ) WITHOUT ROWID"""
    )
    connection.execute(
        """INSERT OR IGNORE INTO topics SELECT chat_id, message_id, thread_id FROM messages
        WHERE message_id NOT NULL AND thread_id NOT NULL"""
    )


def _convert_worded_notices(connection: sqlite3.Connection) -> None:
    """Schema 4 stored a notice's text in every language, with no ids for the names in it."""
    rows = connection.execute(
        """SELECT messages.id, screen, coalesce(chosen_language, app_language, groups.language)
        FROM messages LEFT JOIN people ON people.id = messages.chat_id
        LEFT JOIN groups ON groups.chat_id = messages.chat_id
        WHERE screen LIKE 'notice %' OR screen LIKE 'news %'"""
    ).fetchall()
    people = _people_by_spelling(connection) if rows else {}
    for row_id, screen, language in rows:
        kind, fields = screen.split(" ", 1)
        old = json.loads(fields)
        text, keyboard = old["words"].get(language) or old["words"]["en"]
        choices = [
            [button | {"label": _words(button["label"], people)} for button in row]
            for row in keyboard
        ]
        new = {"words": _words(text, people), "choices": choices}
        new["fallback"] = old.get("fallback", [])
        connection.execute(
            "UPDATE messages SET screen = ? WHERE id = ?",
            (f"{kind}.2 {json.dumps(new, ensure_ascii=False)}", row_id),
        )


def _people_by_spelling(connection: sqlite3.Connection) -> dict[str, list[int]]:
    people = defaultdict(list)
    for person_id, first, last, username in connection.execute(
        "SELECT id, first_name, last_name, username FROM people WHERE id > 0"
    ):
        for spelling in filter(None, {_as_shown(first), _as_shown(last or ""), username}):
            people[spelling].append(person_id)
    return dict(people)


def _as_shown(name: str) -> str:
    """Returns the name as schema 4 put it in a text, without what broke its links."""
    kept, marks = [], 0
    for char in _BLANKS.sub(" ", name):
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" else 0
        if (category not in ("Cc", "Cf", "Cs") or char == _JOINER) and marks <= 3:
            kept.append(char)
    line = " ".join("".join(kept).split()).strip(_JOINER + " ")
    if len(line) > _NAME_LENGTH:
        return line[: _NAME_LENGTH - 1].rstrip(_JOINER + " ") + "…"
    return line


def _words(text: str, people: dict[str, list[int]]) -> _Json:
    """Splits the text at each name, and gives the name the ids of everyone who has it."""
    unbroken = text.replace(_LINK_BREAK, "")
    present = sorted((name for name in people if name in unbroken), key=len, reverse=True)
    names = (f"{_LINK_BREAK}?".join(map(re.escape, name)) for name in present)
    pattern = "|".join([_MENTION, *(rf"(?<!\w){name}(?!\w)" for name in names)])
    parts: list[str | _Json] = []
    end = 0
    for found in re.finditer(pattern, text):
        ids = [int(found["id"])] if found["id"] else people[found[0].replace(_LINK_BREAK, "")]
        parts += [text[end : found.start()], {"kind": "name", "people": ids, "written": found[0]}]
        end = found.end()
    return {"kind": "joined", "parts": [*parts, text[end:]], "separator": ""}


def _convert_requests_to_close(connection: sqlite3.Connection) -> None:
    """Schema 5 at first asked to close registration in a notice, which is now a screen."""
    rows = connection.execute(
        """SELECT id, screen FROM messages WHERE instr(screen, '"could_reenter",')"""
    ).fetchall()
    for row_id, screen in rows:
        (tournament,) = re.findall(r'"could_reenter", ?"tournament": ?([0-9]+)', screen)
        why = next((why for words, why in _STANDSTILLS.items() if words in screen), "no_match")
        fields = json.dumps({"tournament": int(tournament), "why": why})
        connection.execute(
            "UPDATE OR REPLACE messages SET key = ?, screen = ?, merges = 0 WHERE id = ?",
            (f"standstill:{tournament}", f"standstill {fields}", row_id),
        )

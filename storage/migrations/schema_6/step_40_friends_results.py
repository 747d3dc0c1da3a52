"""Gives a result to each finished match among friends, and frees extra seats that nobody can take.

Schema 5 kept no result for such a match, and gave a table's extra seat to anyone who found it full.
"""

import json
import sqlite3
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

_ZONE = "Europe/Rome"  # A table for friends has no group, and so no zone of its own.
_LEAST_POINTS_TARGET = 100
_MATCHES = """
SELECT id, players, target, ending, winner, ended_at, finished_deals, totals FROM tables
WHERE link_token IS NOT NULL AND status = 'ended'
    AND NOT EXISTS (SELECT 1 FROM seats WHERE table_id = tables.id AND person_id IS NULL)
    AND (ending = 'played' OR winner IS NOT NULL
        AND EXISTS (SELECT 1 FROM moves WHERE table_id = tables.id AND NOT by_computer))
ORDER BY ended_at
"""
_HOLDERS = """
SELECT seats.seat, coalesce((
    SELECT person_id FROM handovers WHERE table_id = seats.table_id AND seat = seats.seat
        AND (deal, move) > (moves.deal, moves.move) ORDER BY id LIMIT 1
), person_id)
FROM seats JOIN moves USING (table_id) WHERE table_id = ? ORDER BY deal, move
"""


def upgrade(connection: sqlite3.Connection) -> None:
    connection.execute(
        """UPDATE tables SET latecomer_id = NULL
        WHERE latecomer_id IN (SELECT id FROM people WHERE NOT reachable)"""
    )
    matches = connection.execute(_MATCHES).fetchall()
    for table_id, players, target, ending, winner, ended_at, finished, stored in matches:
        totals, zeros = json.loads(stored), [0] * (players if players % 2 else 2)
        points = totals.get("scores") or totals.get("points", zeros)
        counts_wins = target < _LEAST_POINTS_TARGET and not totals.get("scores")
        score = totals.get("wins", zeros) if counts_wins else points
        if ending == "played":
            places = [1 + sum(other > total for other in score) for total in score]
        else:
            places = [1 if side == winner else 2 for side in range(len(score))]
        month = f"{datetime.fromtimestamp(ended_at, ZoneInfo(_ZONE)):%Y-%m}"
        deals = finished - len(totals.get("void", ()))
        result_id = connection.execute(
            "INSERT INTO results (table_id, month, deals, places, points) VALUES (?, ?, ?, ?, ?)",
            (table_id, month, deals, json.dumps(places), json.dumps(points)),
        ).lastrowid
        connection.executemany(
            "INSERT INTO result_seats VALUES (?, ?, ?, '{}')",
            [(result_id, *holder) for holder in _longest_holders(connection, table_id).items()],
        )


def _longest_holders(connection: sqlite3.Connection, table_id: int) -> dict[int, int]:
    """Returns, for each seat, the person who held it for the most moves."""
    holders: dict[int, int] = {}
    held = Counter(map(tuple, connection.execute(_HOLDERS, (table_id,))))
    for (seat, person_id), _ in held.most_common():
        holders.setdefault(seat, person_id)
    return holders

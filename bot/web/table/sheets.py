"""What a page is told when it asks: the home screen, the rules, standings and a finished deal."""

from bot.services.tables.lobby import SOLO_TARGET
from bot.texts import Texts
from bot.texts.markup import to_plain
from bot.texts.tables import seat_names
from bot.views.entry import entry_of
from bot.views.lobby import Terms, game_picks, length_picks, level_picks
from bot.views.look_back import open_tricks, trump_card
from bot.views.rules import basic_rules, game_rules
from bot.views.standings import halves, standings_view
from bot.views.tournament import TournamentView
from bot.web.table.views import Json, plays, spelt
from engine.players.levels import Level
from engine.variants import PAIRS
from storage.people.people import Person
from storage.tables.deals import StoredDeal
from storage.tables.handovers import Holders

_MOST_ROWS = 64  # Of each table of standings, besides the reader's own.


def home(t: Texts, person: Person | None) -> Json:
    """Returns the choices for a game against the computer. Each game comes with its lengths."""
    games = game_picks(t, Terms(PAIRS.players, SOLO_TARGET))
    return {
        "games": games,
        "lengths": {game.value.players: length_picks(t, game.value) for game in games},
        "levels": level_picks(t, person.level if person else Level.GOOD),
    }


def rules(t: Texts) -> list[list[str]]:
    """Returns each chapter's heading and paragraphs. The page pictures the cards' order."""
    chapters = (*basic_rules(t, order=""), *game_rules(t).values())
    return [to_plain(chapter).splitlines() for chapter in chapters]


def standings(view: TournamentView, me: int) -> Json:
    entry = entry_of(view, me)
    found = standings_view(view, entry.id if entry else None)
    tables = [
        {
            "heading": table.heading,
            "columns": table.columns,
            "rows": [
                {
                    "place": row.place,
                    "name": row.name,
                    "note": row.small_print,
                    "figures": [halves(figure) for figure in row.figures],
                    "own": found.is_own(row),
                }
                for n, row in enumerate(table.rows)
                if n < _MOST_ROWS or found.is_own(row)
            ],
        }
        for table in found.tables
    ]
    return {"subtitle": found.subtitle, "tables": tables, "legend": found.legend}


def look_back(t: Texts, holders: Holders, number: int, finished: StoredDeal) -> Json:
    table = holders.table
    tricks = [
        {
            "plays": plays(opened.trick),
            "winner": opened.winner,
            "hands": [spelt(opened.before.hand(seat)) for seat in range(table.players)],
            "names": seat_names(t, holders.table_at(number, opened.moves)),
            "points": opened.points,
        }
        for opened in open_tricks(finished.deal)
    ]
    return {
        "table": table.id,
        "deal": number,
        "trump": str(trump_card(finished.deal)),
        "fingerprint": finished.fingerprint,
        "tricks": tricks,
    }

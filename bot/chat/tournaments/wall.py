"""What a tournament's wall page shows, in the same words as the chat."""

from dataclasses import replace

from bot.chat.tournaments.bracket import whole_scene
from bot.chat.tournaments.room.tables import seated, waiting_matches
from bot.chat.tournaments.standings import standings_scene
from bot.chat.tournaments.text import TournamentText
from bot.pictures.scenes import StandingsRow, StandingsScene, StandingsTable, WallMatch, WallScene
from bot.services.tournaments.state import TournamentState
from bot.texts import texts_for
from bot.texts.markup import to_plain
from bot.texts.terms import cancellation_note
from engine.bracket import Gap, Pairing, Status
from storage.database import Transaction
from storage.people.people import Language
from storage.tournaments.tournaments import Phase, Tournament

_MOST_LATER = 8  # Matches listed as next, besides those that wait only for a table.


async def wall_scene(
    default_language: Language, tx: Transaction, tournament: Tournament, now: float
) -> WallScene:
    state = await TournamentState.of(tx, tournament)
    # In the chat, a username stands in for a name that has nothing to read in it.
    state.people = {n: p.model_copy(update={"username": None}) for n, p in state.people.items()}
    text = TournamentText(texts_for(tournament.group.language or default_language), state)
    playing, waiting = await _matches(tx, state) if tournament.is_live else ([], [])
    return WallScene(
        language=text.t.language,
        title=text.title,
        subtitle=text.terms(),
        news=tuple(map(to_plain, _news(text, now))),
        playing=tuple(_match(text, pairing) for pairing in playing),
        waiting=tuple(_match(text, pairing) for pairing in waiting),
        bracket=whole_scene(text) if state.competition.bouts else None,
        standings=_standings(text),
    )


async def _matches(tx: Transaction, state: TournamentState) -> tuple[list[Pairing], list[Pairing]]:
    """Those at a table, and those to come."""
    later = [
        pairing
        for pairing in state.competition.pairings.values()
        if pairing.entries and pairing.status in (Status.WAITING, Status.SCHEDULED)
        if Gap.BYE not in pairing.sides
    ]
    later.sort(key=lambda pairing: (-len(pairing.entries), pairing.round))
    playing = [pairing for _, pairing in seated(state)]
    return playing, await waiting_matches(tx, state) + later[:_MOST_LATER]


def _match(text: TournamentText, pairing: Pairing) -> WallMatch:
    first, second = (
        text.gap(pairing, n) if isinstance(side, Gap) else text.pair_label(side)
        for n, side in enumerate(pairing.sides)
    )
    match = WallMatch((first, second), text.round_of(pairing), text.score(pairing))
    if call := text.state.calls.get(pairing.id):
        return replace(
            match, table=call.number, ends_at=call.ends_at, seconds_left=call.seconds_left
        )
    return match


def _news(text: TournamentText, now: float) -> list[str]:
    tournament = text.state.tournament
    if tournament.phase is Phase.CANCELLED:
        return [cancellation_note(text.t, tournament.cancellation)]
    if not tournament.is_live:
        return text.podium()
    return text.schedule(now) + [text.places()] * tournament.takes_entries


def _standings(text: TournamentText) -> StandingsScene | None:
    """Before the draw, the entries. A knock-out has its bracket, so only its teams are ranked."""
    t, competition = text.t, text.state.competition
    if not (competition.is_drawn or competition.bouts):
        alone = ((player,) for player in competition.unpaired)
        entries = (*(entry.players for entry in competition.entries), *alone)
        rows = tuple(
            StandingsRow(str(n), tuple(map(text.bare_name, players)), ())
            for n, players in enumerate(entries, 1)
        )
        legend = t("The draw has not been made yet.") if rows else t("Nobody has entered yet.")
        tables = (StandingsTable("", (), rows),)
        return StandingsScene(t.context("on the wall", "Entries"), "", tables, legend=legend)
    if not (competition.league_tables or competition.team_table):
        return None
    scene = standings_scene(text)
    tables_shown = scene.tables if competition.league_tables else scene.tables[-1:]
    return replace(scene, title=t.context("on the wall", "Standings"), tables=tables_shown)

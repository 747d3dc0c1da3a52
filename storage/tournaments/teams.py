"""The names of a tournament's teams. Its `Competition` knows them only by number."""

from engine.tournament import TeamId
from storage.sql import Store


class Teams(Store):
    async def of(self, tournament_id: int) -> dict[TeamId, str]:
        return await self._mapping(
            "SELECT id, name FROM teams WHERE tournament_id = ? ORDER BY id", (tournament_id,)
        )

    async def named(self, tournament_id: int, name: str) -> TeamId:
        """Returns the team with this name in any letter case, which is added if there is none."""
        teams = await self.of(tournament_id)
        for team, known in teams.items():
            if known.casefold() == name.casefold():
                return team
        team = max(teams, default=0) + 1
        await self._run("INSERT INTO teams VALUES (?, ?, ?)", (tournament_id, team, name))
        return team

    async def of_entry(self, tournament_id: int, entry: int) -> TeamId | None:
        """Returns the entry's team, even if the entry has given up its place."""
        team: TeamId | None = await self._value(
            "SELECT team_id FROM entries WHERE tournament_id = ? AND id = ?", (tournament_id, entry)
        )
        return team

    async def has_entries(self, tournament_id: int, team: TeamId) -> bool:
        """Returns whether any entry is in the team, even one that has given up its place."""
        sql = "SELECT 1 FROM entries WHERE tournament_id = ? AND team_id = ?"
        return await self._has_rows(sql, (tournament_id, team))

    async def rename(self, tournament_id: int, team: TeamId, name: str) -> None:
        await self._run(
            "UPDATE teams SET name = ? WHERE tournament_id = ? AND id = ?",
            (name, tournament_id, team),
        )

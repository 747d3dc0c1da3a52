"""Groups, their settings, and who has gone from them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from engine.rules import AuctionOptions, Options
from storage.people.people import Deck, Language
from storage.sql import AuctionOptionsColumn, Columns, OptionsColumn, Store

TURN_CLOCKS = (30, 60, 300, 24 * 3600, None)
DEFAULT_TURN_SECONDS = 60
DEFAULT_ZONE = "Europe/Rome"  # Until a group chooses its own.


class Membership(StrEnum):
    IN = "in"  # Or not known to have gone.
    LEFT = "left"
    REMOVED = "removed"  # By an admin, with or without a ban.


@dataclass(slots=True)
class Group:
    chat_id: int
    title: str
    is_supergroup: bool
    id: int = 0
    former_chat_id: int | None = None
    added_by: int | None = None
    language: Language | None = None
    deck: Deck = Deck.FRENCH
    options: OptionsColumn = Options()
    auction_options: AuctionOptionsColumn = AuctionOptions()
    turn_seconds: int | None = DEFAULT_TURN_SECONDS  # None turns the clock off.
    only_admins_organise: bool = False
    time_zone: str | None = None

    @property
    def zone(self) -> str:
        return self.time_zone or DEFAULT_ZONE


GROUP = Columns(Group)


def local_time(time: float, group: Group | None) -> datetime:
    zone = ZoneInfo(group.zone if group else DEFAULT_ZONE)
    return datetime.fromtimestamp(time, zone)


class Groups(Store):
    async def get(self, group_id: int) -> Group:
        if known := self._memory.groups.values.get(group_id):
            return Group(*known)
        (row,) = await self._run("SELECT * FROM groups WHERE id = ?", (group_id,))
        self._memory.groups.put(group_id, GROUP.values(group := GROUP.read(row)))
        return group

    async def in_chat(self, chat_id: int) -> Group | None:
        query = "SELECT id FROM groups WHERE chat_id = :chat OR former_chat_id = :chat"
        group_id = await self._value(query, {"chat": chat_id})
        return None if group_id is None else await self.get(group_id)

    async def has_basic_one_titled(self, title: str) -> bool:
        query = "SELECT 1 FROM groups WHERE title = ? AND NOT is_supergroup"
        return await self._has_rows(query, (title,))

    async def add(self, group: Group) -> None:
        group.id = await self._insert("groups", GROUP.write(group) | {"id": None})

    async def save(self, group: Group) -> None:
        await self._update("groups", GROUP.write(group))

    async def membership(self, group_id: int, person_id: int) -> Membership:
        query = "SELECT membership FROM departures WHERE group_id = ? AND person_id = ?"
        return Membership(await self._value(query, (group_id, person_id)) or Membership.IN)

    async def banning(self, person_id: int) -> set[int]:
        """Returns the ids of the groups from which an admin has removed the person."""
        query = "SELECT group_id FROM departures WHERE person_id = ? AND membership = ?"
        return await self._set(query, (person_id, Membership.REMOVED))

    async def knows(self, group_id: int, person_id: int) -> bool:
        """Returns whether the person added the bot to the group, or played or organised there."""
        query = """SELECT 1 FROM groups WHERE id = :group AND added_by = :person
            UNION ALL SELECT 1 FROM seats JOIN tables ON id = table_id
                WHERE person_id = :person AND group_id = :group
            UNION ALL SELECT 1 FROM followers JOIN tournaments ON id = tournament_id
                WHERE person_id = :person AND group_id = :group
            LIMIT 1"""
        return await self._has_rows(query, {"group": group_id, "person": person_id})

    async def set_membership(self, group_id: int, person_id: int, membership: Membership) -> None:
        whose = (group_id, person_id)
        await self._run("DELETE FROM departures WHERE group_id = ? AND person_id = ?", whose)
        if membership is not Membership.IN:
            await self._run("INSERT INTO departures VALUES (?, ?, ?)", (*whose, membership))

    async def absorb(self, group: Group, double: Group) -> None:
        """Gives `group` all that belongs to `double`, and deletes that. On a clash `group` wins."""
        references = await self._run(
            """SELECT owner.name, reference."from"
            FROM sqlite_master AS owner, pragma_foreign_key_list(owner.name) AS reference
            WHERE owner.type = 'table' AND reference."table" = 'groups'"""
        )
        for table, column in references:
            await self._run(
                f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?",
                (group.id, double.id),
            )
            await self._run(f"DELETE FROM {table} WHERE {column} = ?", (double.id,))
        await self._run("DELETE FROM groups WHERE id = ?", (double.id,))

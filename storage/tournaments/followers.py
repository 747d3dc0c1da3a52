"""A tournament's followers, and their invitations to each other, which hold no place."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from pydantic import BaseModel

from storage.people.groups import Membership
from storage.people.people import Person
from storage.sql import Columns, Store, insertion
from storage.tournaments.lines import as_lines, lines_in


@dataclass(slots=True)
class Follower(Person):
    """Someone who has had to do with a tournament, and so may act on it in private."""

    organises: bool = False
    gone_home: bool = False  # They have said that they will not enter again.
    here_at: float | None = None  # When they checked in.
    membership: Membership = Membership.IN  # Of the tournament's group.

    def __hash__(self) -> int:
        return self.id  # Quick, since all of a tournament's followers together are a cache's key.

    @property
    def is_around(self) -> bool:
        """Whether the person is in the group, and the bot can write to them."""
        return self.reachable and self.membership is Membership.IN


_FOLLOWER = Columns(Follower)


class Followers(Store):
    async def add(self, tournament_id: int, person_id: int, *, organises: bool = False) -> None:
        await self._run(
            """INSERT INTO followers (tournament_id, person_id, organises) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET organises = max(organises, excluded.organises)""",
            (tournament_id, person_id, organises),
        )

    async def appoint(self, tournament_id: int, person_id: int, *, on: bool = True) -> None:
        """Makes the person a co-organiser, or no longer one."""
        await self.add(tournament_id, person_id)
        await self._run(
            """UPDATE followers SET appointed = ?1, organises = ?1
            WHERE tournament_id = ?2 AND person_id = ?3""",
            (on, tournament_id, person_id),
        )

    async def appointed(self, tournament_id: int) -> tuple[int, ...]:
        query = "SELECT person_id FROM followers WHERE tournament_id = ? AND appointed"
        return tuple(await self._column(query, (tournament_id,)))

    async def set_here(self, tournament_id: int, people: Iterable[int], at: float | None) -> None:
        await self._run_many(
            "UPDATE followers SET here_at = ? WHERE tournament_id = ? AND person_id = ?",
            [(at, tournament_id, person_id) for person_id in people],
        )

    async def remove(self, tournament_id: int, person_id: int) -> None:
        await self._run(
            "DELETE FROM followers WHERE tournament_id = ? AND person_id = ?",
            (tournament_id, person_id),
        )

    async def includes(self, tournament_id: int, person_id: int) -> bool:
        return await self._has_rows(
            "SELECT 1 FROM followers WHERE tournament_id = ? AND person_id = ?",
            (tournament_id, person_id),
        )

    async def set_gone_home(self, tournament_id: int, person_id: int, *, gone: bool) -> None:
        await self._run(
            "UPDATE followers SET gone_home = ? WHERE tournament_id = ? AND person_id = ?",
            (gone, tournament_id, person_id),
        )

    async def of(self, tournament_id: int) -> dict[int, Follower]:
        text = await self._value(
            f"""SELECT {as_lines(_FOLLOWER.names)}
            FROM followers JOIN people ON people.id = followers.person_id
            LEFT JOIN departures ON departures.person_id = people.id
                AND group_id = (SELECT group_id FROM tournaments WHERE id = ?1)
            WHERE tournament_id = ?1""",
            (tournament_id,),
        )
        return dict(sorted(map(_follower, lines_in(text))))


@lru_cache(maxsize=4096)
def _follower(line: str) -> tuple[int, Follower]:
    values = dict(zip(_FOLLOWER.names, json.loads(line), strict=True))
    values["membership"] = values["membership"] or Membership.IN
    return values["id"], _FOLLOWER.build(values)


class Invitation(BaseModel):
    """A person's request for a partner, named or not. They have one at a time."""

    tournament_id: int
    inviter_id: int
    partner_id: int | None = None  # Of a trio: the second, who has agreed already.
    invitee_id: int | None = None
    username: str | None = None  # It may be of someone whom the bot has never seen.
    anyone: bool = False
    agreed: bool = False  # By both, so that it waits for an organiser.
    made_at: float

    @property
    def is_open(self) -> bool:
        """Whether the inviter is still looking for a partner."""
        return self.invitee_id is None and self.username is None and not self.agreed

    @property
    def people(self) -> tuple[int, ...]:
        return self.party if self.invitee_id is None else (*self.party, self.invitee_id)

    @property
    def party(self) -> tuple[int, ...]:
        """The people in whose name the invitation is made."""
        return (self.inviter_id,) if self.partner_id is None else (self.inviter_id, self.partner_id)

    def names(self, person: Person) -> bool:
        by_username = self.username and self.username.lower() == (person.username or "").lower()
        return person.id != self.inviter_id and (person.id == self.invitee_id or bool(by_username))


class Invitations(Store):
    async def of(self, tournament_id: int) -> dict[int, Invitation]:
        """Returns the tournament's invitations by who made each, oldest first."""
        rows = await self._run(
            "SELECT * FROM invitations WHERE tournament_id = ? ORDER BY rowid", (tournament_id,)
        )
        return {row["inviter_id"]: Invitation.model_validate(dict(row)) for row in rows}

    async def tournaments_asking_for(self, username: str | None) -> list[int]:
        return await self._column(
            "SELECT tournament_id FROM invitations WHERE username = ? COLLATE NOCASE", (username,)
        )

    async def put(self, invitation: Invitation) -> None:
        await self.remove(invitation)
        values = invitation.model_dump()
        await self._run(insertion("invitations", tuple(values)), values)

    async def remove(self, invitation: Invitation) -> None:
        await self._run(
            "DELETE FROM invitations WHERE tournament_id = ? AND inviter_id = ?",
            (invitation.tournament_id, invitation.inviter_id),
        )

"""The organiser's settings for the place itself: its tables and clock, the fee and the notice."""

from typing import NamedTuple

from bot.services.errors import NotAvailable, NoticeTooLong
from bot.services.tournaments import room
from bot.services.tournaments.organiser import Job
from bot.services.tournaments.settings import Setting
from storage.tournaments.accounts import Account
from storage.tournaments.log import ActionKind

TABLES = range(1, 129)
ROUND_MINUTES = range(1, 601)
FEES = range(1, 1_000_001)  # In hundredths.
LONGEST_NOTICE = 600


class SetTables(Setting):
    kind = ActionKind.TABLES
    count: int | None = None

    async def apply(self, job: Job) -> None:
        if not job.tournament.cards or self.count not in (None, *TABLES):
            raise NotAvailable
        job.tournament.room_tables = self.count
        await room.fit_tables(job.work, job.state)
        await self.save(job, self.count)


class SetRoundLength(Setting):
    """The matches that are at their tables get the whole of it, from now."""

    kind = ActionKind.ROUND_LENGTH
    minutes: int | None = None

    async def apply(self, job: Job) -> None:
        if not job.tournament.cards or self.minutes not in (None, *ROUND_MINUTES):
            raise NotAvailable
        job.tournament.round_minutes = self.minutes
        await room.restart_clocks(job.work, job.state)
        await self.save(job, self.minutes and f"{self.minutes} min")


class SetFee(Setting):
    kind = ActionKind.FEE
    fee: int | None = None
    currency: str | None = None  # None keeps the one that it has.

    async def apply(self, job: Job) -> None:
        if self.fee is not None and self.fee not in FEES:
            raise NotAvailable
        tournament = job.tournament
        tournament.fee, tournament.currency = self.fee, self.currency or tournament.currency
        await self.save(job, self.fee and f"{self.fee / 100:.2f} {tournament.currency}")


class SetNotice(Setting):
    kind = ActionKind.NOTICE
    text: str = ""

    async def apply(self, job: Job) -> None:
        if len(self.text) > LONGEST_NOTICE:
            raise NoticeTooLong
        job.tournament.notice = self.text
        await self.save(job, bool(self.text))


class Takings(NamedTuple):
    """In hundredths. An entry that gave up its place owes nothing, even if it has paid."""

    due: int
    paid: int

    @classmethod
    def of(cls, fee: int, *accounts: Account) -> "Takings":
        due = sum(not account.removed for account in accounts)
        return cls(fee * due, fee * sum(account.paid for account in accounts))

"""What a tournament's entries owe and have paid, and the organiser's actions on many at once."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.services.events import DoorChanged, SettingChanged
from bot.services.tournaments.organiser import Job, OrganiserAction, SetPaid
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import EntryId
from storage.tournaments.accounts import Account
from storage.tournaments.log import ActionKind, Detail
from storage.tournaments.settings import TournamentSettings


class Takings(NamedTuple):
    """The totals of some accounts, in hundredths."""

    received: int
    to_collect: int
    from_those_who_left: int  # It is part of what was received.

    @classmethod
    def of(cls, accounts: Collection[Account], currency: str) -> "Takings":
        """Returns the totals of those accounts that are in this currency."""
        own = [each for each in accounts if each.currency == currency]
        return cls(
            sum(each.fee for each in own if each.paid),
            sum(each.fee for each in own if each.is_charged and not each.paid),
            sum(each.fee for each in own if each.paid and each.has_left),
        )


def currencies(accounts: Collection[Account]) -> list[str]:
    """Returns the currencies in which there are fees, the earliest first."""
    return [*dict.fromkeys(each.currency for each in accounts if each.fee)]


class SetAllPaid(OrganiserAction):
    """This action ticks all who owe as paid, or takes back the payments of the latest tap."""

    kind = ActionKind.ALL_PAID
    works_after_the_end = True
    paid: bool = False

    async def apply(self, job: Job) -> None:
        accounts = await job.work.tx.accounts.of(job.state.id)
        entries = owing(job.state, accounts)
        if not self.paid:  # While some owe, this is a second tap, which must refund nobody else.
            entries = [] if entries else paid_together(accounts)
        for entry in entries:
            await SetPaid(entry=entry, paid=self.paid).record(job, accounts[entry])
        await job.work.emit(DoorChanged(job.state, ()))


class CorrectFee(OrganiserAction):
    """This action gives the present fee to the entries, paid or not, that have a mistaken one."""

    kind = ActionKind.CORRECT_FEE
    mistaken: int = 0

    async def apply(self, job: Job) -> None:
        accounts, settings = job.work.tx.accounts, job.tournament.settings
        fee, currency = settings.fee or 0, settings.currency
        earlier = earlier_fees((await accounts.of(job.state.id)).values(), settings)
        if old := next((unit for amount, unit in earlier if amount == self.mistaken), None):
            await accounts.change_fee(job.state.id, self.mistaken, fee, currency)
            detail = Detail(amounts=(self.mistaken, fee), currencies=(old, currency))
            await job.log(self.kind, detail=detail)
            await job.work.emit(DoorChanged(job.state, ()))


def earlier_fees(
    accounts: Collection[Account], settings: TournamentSettings
) -> Counter[tuple[int, str]]:
    """Counts the entries at each amount and currency other than the present fee."""
    fees = Counter(
        (each.fee, each.currency if each.fee else settings.currency) for each in accounts
    )
    del fees[settings.fee or 0, settings.currency]
    return fees


def owing(state: TournamentState, accounts: Mapping[EntryId, Account]) -> list[EntryId]:
    """Returns the entries that have yet to pay. Once check-in has begun, only those here count."""
    charged = [n for n, account in accounts.items() if account.is_charged]
    if state.competition.at_the_door:
        charged = [n for n in charged if state.is_here(accounts[n].players)] or charged
    return [n for n in charged if not accounts[n].paid]


def paid_together(accounts: Mapping[EntryId, Account]) -> list[EntryId]:
    """Returns the entries of the latest payment, if one tap ticked several."""
    latest = max((account.paid_at or 0 for account in accounts.values()), default=0)
    found = [n for n, account in accounts.items() if account.paid_at == latest]
    return found if len(found) > 1 else []


async def apply_first_fee(work: Work, event: SettingChanged) -> None:
    """Gives a first fee to the entries that were made, or ticked, before there was one."""
    state, fee = event.state, event.state.tournament.settings.fee
    if event.name != "fee" or fee is None:
        return
    if not any(account.fee for account in (await work.tx.accounts.of(state.id)).values()):
        await work.tx.accounts.change_fee(state.id, 0, fee, state.tournament.settings.currency)

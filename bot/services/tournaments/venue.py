"""What a tournament's entries owe, and have paid."""

from typing import NamedTuple

from storage.tournaments.accounts import Account


class Takings(NamedTuple):
    """In hundredths. An entry that gave up its place owes nothing, even if it has paid."""

    due: int
    paid: int

    @classmethod
    def of(cls, fee: int, *accounts: Account) -> "Takings":
        due = sum(not account.removed for account in accounts)
        return cls(fee * due, fee * sum(account.paid for account in accounts))

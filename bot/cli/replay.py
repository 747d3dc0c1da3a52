"""`briscola replay`: play a record through the rules again, and say what happened."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from engine.record import RecordedDeal, read_record
from engine.record_schema import MAX_BYTES, BadRecord
from engine.rules import leading_side


def replay(
    # Typer's own check of the path would exit with 2 and several lines.
    file: Annotated[Path, typer.Argument(help="A match's record.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Replay a record, checking every card and each deal's fingerprint."""
    try:
        with file.open("rb") as stream:
            deals = read_record(stream.read(MAX_BYTES + 1))
    except OSError as error:
        _fail(file, f"cannot be read: {error.strerror}")
    except BadRecord as error:
        _fail(file, str(error))
    if as_json:
        typer.echo(json.dumps({"deals": [_result(deal) for deal in deals]}))
    else:
        typer.echo("\n".join(_account(deals)))


def _fail(file: Path, why: str) -> NoReturn:
    name = str(file)
    typer.echo(f"{name if name.isprintable() else ascii(name)}: {why}", err=True)
    raise typer.Exit(1)


def _result(recorded: RecordedDeal) -> dict[str, object]:
    deal = recorded.deal
    return {
        "trick_winners": [trick.winner(deal.trumps) for trick in deal.tricks],
        "points": deal.points,
        "fingerprint": recorded.fingerprint,
    }


def _account(deals: Sequence[RecordedDeal]) -> Iterator[str]:
    first = deals[0].deal
    sides = "seats 0 and 2 are side 0" if first.players == 4 else "seat 0 is side 0"
    draws = "first" if first.options.winner_draws_first else "last"
    yield f"{first.players} players; {sides}. A trick's winner draws {draws}."
    for number, recorded in enumerate(deals, 1):
        yield ""
        yield from _deal_account(number, recorded)
    winners = [leading_side(recorded.deal.points) for recorded in deals]
    points = [sum(recorded.deal.points[side] for recorded in deals) for side in (0, 1)]
    checked = sum(recorded.fingerprint is not None for recorded in deals)
    yield ""
    yield f"In all: wins {winners.count(0)}-{winners.count(1)}, points {points[0]}-{points[1]}."
    yield f"Every play is legal. Fingerprints checked: {checked} of {len(deals)}."


def _deal_account(number: int, recorded: RecordedDeal) -> Iterator[str]:
    deal = recorded.deal
    yield f"Deal {number}: seat {deal.dealer} deals and turns up {deal.face_up}."
    for count, trick in enumerate(deal.tricks, 1):
        cards = "  ".join(f"{seat}:{card}" for seat, card in trick.plays)
        yield f"  {count:2}. {cards}   seat {trick.winner(deal.trumps)} takes {trick.points}"
    side = leading_side(deal.points)
    outcome = "A draw" if side is None else f"Side {side} wins"
    yield f"  {outcome}, {deal.points[0]}-{deal.points[1]}."
    if recorded.fingerprint is None:
        yield "  No fingerprint to check."
    else:
        yield f"  Fingerprint {recorded.fingerprint} matches the deck."

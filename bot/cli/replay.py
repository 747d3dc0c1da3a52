"""`briscola replay`: play a record through the rules again, and say what happened."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from engine.deal import Deal
from engine.record import RecordedDeal, read_record
from engine.record_schema import MAX_BYTES, BadRecord
from engine.result import DealResult
from engine.variants import Variant


def replay(
    # Typer's own check of the path would exit with 2 and several lines.
    file: Annotated[Path, typer.Argument(help="A match's record.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Replay a record, checking every move and each deal's fingerprint."""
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
    deal, result = recorded.deal, _result_of(recorded.deal)
    fields: dict[str, object] = {
        "trick_winners": [trick.winner(deal.trumps) for trick in deal.tricks],
        "points": deal.points,
        "fingerprint": recorded.fingerprint,
    }
    if call := result.call:
        fields |= {"caller": call.caller, "partner": call.partner, "scores": result.scores}
    return fields


def _result_of(deal: Deal) -> DealResult:
    assert deal.result is not None  # A record has only finished deals.
    return deal.result


def _account(deals: Sequence[RecordedDeal]) -> Iterator[str]:
    first = deals[0].deal
    draws = "first" if first.options.winner_draws_first else "last"
    draw = f" A trick's winner draws {draws}." if first.face_up else ""
    yield f"{first.players} players; {_seating(first.variant)}.{draw}"
    match = first.variant.new_match(1)  # Only its totals are wanted.
    for number, recorded in enumerate(deals, 1):
        yield ""
        yield from _deal_account(number, recorded)
        match = match.after(_result_of(recorded.deal))
    scores = f", scores {_signed(match.scores)}" if match.scores else ""
    checked = sum(recorded.fingerprint is not None for recorded in deals)
    yield ""
    yield f"In all: wins {_dashed(match.wins)}, points {_dashed(match.points)}{scores}."
    yield f"Every play is legal. Fingerprints checked: {checked} of {len(deals)}."


def _seating(variant: Variant) -> str:
    if variant.sides > 2:
        return "totals are by seat"
    *others, last = variant.seats_of(0)
    if not others:
        return f"seat {last} is side 0"
    return f"seats {', '.join(map(str, others))} and {last} are side 0"


def _dashed(totals: Sequence[int]) -> str:
    return "-".join(map(str, totals))


def _signed(scores: Sequence[int]) -> str:
    return " ".join(f"{score:+}" for score in scores)


def _outcome(result: DealResult) -> str:
    if call := result.call:
        side = "alone" if call.is_alone else f"with seat {call.partner}"
        times = f" (times {call.multiplier})" if call.multiplier > 1 else ""
        return (
            f"Seat {call.caller}, {side}, takes {call.taken} of the {call.bid.points} promised "
            f"and {'wins' if call.is_made else 'loses'}. Scores{times}: {_signed(result.scores)}"
        )
    who = "Seat" if len(result.points) > 2 else "Side"
    outcome = f"{who} {result.winners[0]} wins" if result.winners else "A draw"
    return f"{outcome}, {_dashed(result.points)}"


def _deal_account(number: int, recorded: RecordedDeal) -> Iterator[str]:
    deal = recorded.deal
    turns_up = f" and turns up {deal.face_up}" if deal.face_up else ""
    yield f"Deal {number}: seat {deal.dealer} deals{turns_up}."
    if auction := deal.auction:
        bids = ", ".join(f"seat {seat} {move}" for seat, move in auction.spoken)
        yield f"  Bids: {bids}."
        yield f"  Seat {auction.caller} calls {auction.called}."
    for count, trick in enumerate(deal.tricks, 1):
        cards = "  ".join(f"{seat}:{card}" for seat, card in trick.plays)
        yield f"  {count:2}. {cards}   seat {trick.winner(deal.trumps)} takes {trick.points}"
    yield f"  {_outcome(_result_of(deal))}."
    if recorded.fingerprint is None:
        yield "  No fingerprint to check."
    else:
        yield f"  Fingerprint {recorded.fingerprint} matches the deck."

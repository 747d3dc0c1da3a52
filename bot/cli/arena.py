"""`briscola arena`: one computer player against another, on mirrored deals."""

import json
from typing import Annotated, NoReturn

import typer

from engine.players.arena import CLUB_RULES
from engine.players.levels import Level
from engine.rules import Options
from engine.variants import VARIANTS, Variant

MAX_DEALS = 1_000_000
_SIDE_HELP = "random, plain, good or strong; or a mixed side, like strong+plain."


def arena(
    a: Annotated[str, typer.Argument(help=_SIDE_HELP)],
    b: Annotated[str, typer.Argument(help="Its opponent, written the same way.")],
    players: Annotated[int, typer.Option(help="2 to 6. With 3 and 5, one A sits among Bs.")] = 4,
    deals: Annotated[int, typer.Option(help="Rounded up to whole decks.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    club_rules: Annotated[
        bool, typer.Option("--club-rules", help="Winner draws first, open last hands, signals.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play computer player A against B, each deck once for each side that A can take."""
    if players not in VARIANTS:
        _refuse(f"--players must be {min(VARIANTS)} to {max(VARIANTS)}")
    if not 1 <= deals <= MAX_DEALS:
        _refuse(f"--deals must be from 1 to {MAX_DEALS:,}")
    variant = VARIANTS[players]
    sides = _side(a, variant), _side(b, variant)

    from bot.cli.arena_runner import Matchup, run_arena  # Spares the other commands its imports.

    options = CLUB_RULES if club_rules else Options()
    levels = tuple(
        sides[variant.side_of(seat) > 0][seat // variant.sides] for seat in range(players)
    )
    result = run_arena(Matchup(levels, options, seed), decks=-(-deals // variant.sides))
    names = ["+".join(side if len(set(side)) > 1 else side[:1]) for side in sides]
    if as_json:
        setting = {"a": names[0], "b": names[1], "players": players, "seed": seed}
        figures = {name: value for name, value in result._asdict().items() if value is not None}
        typer.echo(json.dumps(setting | {"club_rules": club_rules} | figures))
        return
    low, high = result.interval
    rules = ", club rules" if club_rules else ""
    times = ", ".join(f"{level} {ms:.2f} ms" for level, ms in result.ms_per_move.items())
    typer.echo(
        f"{names[0]} against {names[1]}: {players} players{rules}, "
        f"{result.deals:,} deals, seed {seed}\n"
        f"Share of deals: {result.share:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        f"Average points: {result.points[0]:.1f} to {result.points[1]:.1f}"
    )
    if result.score is not None:
        bounds = result.score_interval
        interval = " (95% interval {:+.2f} to {:+.2f})".format(*bounds) if bounds else ""
        called = f"{result.called_deals:,} deals with a caller"
        typer.echo(f"Average score:  {result.score:+.2f}{interval}, in {called}")
    typer.echo(f"Time per move:  {times}")


def _side(text: str, variant: Variant) -> list[Level]:
    """Returns a level for each of the side's seats."""
    try:
        levels = [Level(name.strip().lower()) for name in text.split("+")]
    except ValueError:
        _refuse(f"{text[:40]!a} is not a player: choose {_SIDE_HELP.removesuffix('.')}")
    seats = len(variant.seats_of(0))
    if len(levels) not in (1, seats):
        amount = "many" if len(levels) > seats else "few"
        _refuse(f"{text[:40]!a} is too {amount} for one side of a table of {variant.players}")
    return levels * (seats // len(levels))


def _refuse(why: str) -> NoReturn:
    typer.echo(why, err=True)
    raise typer.Exit(2)

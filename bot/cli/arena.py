"""`briscola arena`: one computer player against another, on mirrored deals."""

import json
from typing import Annotated, NoReturn

import typer

from engine.players.arena import CLUB_RULES
from engine.players.levels import Level
from engine.rules import TABLE_SIZES, Options

MAX_DEALS = 1_000_000
_SIDE_HELP = "random, plain, good or strong; or a mixed pair, like strong+plain."


def arena(
    a: Annotated[str, typer.Argument(help=_SIDE_HELP)],
    b: Annotated[str, typer.Argument(help="Its opponent, written the same way.")],
    players: Annotated[int, typer.Option(help="2 or 4.")] = 4,
    deals: Annotated[int, typer.Option(help="Rounded up to an even number.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    club_rules: Annotated[
        bool, typer.Option("--club-rules", help="Winner draws first, open last hands, signals.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play computer player A against B, each deck twice with the sides swapped."""
    if players not in TABLE_SIZES:
        _refuse("--players must be 2 or 4")
    if not 1 <= deals <= MAX_DEALS:
        _refuse(f"--deals must be from 1 to {MAX_DEALS:,}")
    sides = _side(a, players), _side(b, players)

    from bot.cli.arena_runner import Matchup, run_arena  # Spares the other commands its imports.

    options = CLUB_RULES if club_rules else Options()
    levels = tuple(level for pair in zip(*sides, strict=True) for level in pair)
    result = run_arena(Matchup(levels, options, seed), decks=(deals + 1) // 2)
    names = ["+".join(dict.fromkeys(side)) for side in sides]
    if as_json:
        setting = {"a": names[0], "b": names[1], "players": players, "seed": seed}
        typer.echo(json.dumps(setting | {"club_rules": club_rules} | result._asdict()))
        return
    low, high = result.interval
    rules = ", club rules" if club_rules else ""
    times = ", ".join(f"{level} {ms:.2f} ms" for level, ms in result.ms_per_move.items())
    typer.echo(
        f"{names[0]} against {names[1]}: {players} players{rules}, "
        f"{result.deals:,} deals, seed {seed}\n"
        f"Share of deals: {result.share:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        f"Average points: {result.points[0]:.1f} to {result.points[1]:.1f}\n"
        f"Time per move:  {times}"
    )


def _side(text: str, players: int) -> list[Level]:
    """A level for each of the side's seats."""
    try:
        levels = [Level(name.strip().lower()) for name in text.split("+")]
    except ValueError:
        _refuse(f"{text[:40]!a} is not a player: choose {_SIDE_HELP.removesuffix('.')}")
    if len(levels) > players // 2:
        _refuse(f"{text[:40]!a} is too many for one side of a table of {players}")
    return levels * (players // 2 // len(levels))


def _refuse(why: str) -> NoReturn:
    typer.echo(why, err=True)
    raise typer.Exit(2)

"""Figures as Markdown."""

import math
from collections.abc import Iterable, Sequence


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1] if values else math.nan


def verdict(is_met: bool) -> str:
    return "pass" if is_met else "**miss**"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print()

"""The menu that opens a tournament, and says how long it is likely to last."""

from bot.screens.actions import Dismiss
from bot.screens.drawing import Button, Drawing, button, choice, in_rows, keyboard
from bot.screens.lobby import format_rows
from bot.screens.screen import Reader, Screen
from bot.screens.tournament.actions import Plan
from bot.texts import Texts
from bot.texts.markup import bold, dotted, duration, italic, lines
from bot.texts.terms import format_label, format_name, kind_name, kind_note, size_name
from engine.bracket import SIZES, Kind, Night, estimate_night, fewest_pairs
from engine.match import Format
from storage.transaction import Transaction

_EVENING_MINUTES = 180
_ENTRIES_A_PAIR = 1.4  # With fewer, hardly anyone could enter again.
_PAIR_STEPS = (*range(2, 17), 20, 24, 28, 32, 48, 64, 96, 128, 192, 256)


def suited_size(kind: Kind, pairs: int) -> int:
    wanted = pairs * _ENTRIES_A_PAIR if kind is Kind.REENTRY and pairs > 2 else pairs
    return next((size for size in SIZES if size >= wanted), SIZES[-1])


def suited_pairs(kind: Kind, size: int) -> int:
    return size if kind is Kind.FIXED else max(size * 3 // 8, fewest_pairs(kind, size))


class OpeningMenu(Screen, kind="tournament_menu"):
    plan: Plan

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t, plan = reader.t, self.plan
        terms = dotted(
            kind_name(t, plan.kind),
            size_name(t, plan.kind, plan.size),
            format_name(t, Format(plan.target)),
        )
        kinds = [
            choice(
                kind_name(t, kind),
                plan.but(kind=kind, size=suited_size(kind, plan.pairs)),
                chosen=kind is plan.kind,
            )
            for kind in (Kind.REENTRY, Kind.FIXED)
        ]
        sizes = [choice(str(n), plan.but(size=n), chosen=n == plan.size) for n in SIZES]
        return Drawing(
            lines(
                f"🏆 {bold(t('New tournament'))}",
                bold(terms),
                italic(kind_note(t, plan.kind)),
                "",
                t.plural(
                    "⏱ With {count} pair, it takes about {duration}.",
                    "⏱ With {count} pairs, it takes about {duration}.",
                    plan.pairs,
                    duration=bold(_length(plan)),
                ),
                *_warnings(t, plan),
                "",
                t("👇 How many pairs do you expect? Then pick the places and the match."),
            ),
            keyboard(
                kinds,
                _pairs_row(t, plan),
                *in_rows(sizes, 4),
                *format_rows(t, plan.target, lambda target: plan.but(target=target)),
                [_shorter(t, plan)],
                [button(t("✅ Open registration"), plan.but(opens=True), "success")],
                [button(t("✖️ Never mind"), Dismiss())],
            ),
        )


def _night(plan: Plan) -> Night:
    return estimate_night(plan.kind, plan.size, plan.pairs, Format(plan.target))


def _length(plan: Plan) -> str:
    return duration(300 * max(round(_night(plan).minutes / 5), 1))


def _warnings(t: Texts, plan: Plan) -> list[str | None]:
    entries = _night(plan).entries
    needed = t.plural(
        "To fill {size} places it takes at least {count} pair.",
        "To fill {size} places it takes at least {count} different pairs.",
        fewest_pairs(plan.kind, plan.size),
        size=plan.size,
    )
    return [
        needed if plan.kind is Kind.REENTRY else None,
        t.plural(
            "⚠️ Expect only {count} entry: you would close registration early.",
            "⚠️ Expect only {count} entries: you would close registration early.",
            entries,
        )
        if entries < plan.size
        else None,
        t(
            "⚠️ Not enough places: {left_out} of the pairs would be left out.",
            left_out=plan.pairs - plan.size,
        )
        if plan.pairs > plan.size
        else None,
    ]


def _pairs_row(t: Texts, plan: Plan) -> list[Button]:
    def expecting(pairs: int) -> Plan:
        return plan.but(pairs=pairs, size=suited_size(plan.kind, pairs))

    fewer = max((n for n in _PAIR_STEPS if n < plan.pairs), default=plan.pairs)
    more = min((n for n in _PAIR_STEPS if n > plan.pairs), default=plan.pairs)
    return [
        button("− 👥", expecting(fewer)),
        button(t.plural("{count} pair", "{count} pairs", plan.pairs), plan),
        button("+ 👥", expecting(more)),
    ]


def _shorter(t: Texts, plan: Plan) -> Button | None:
    """The longest night that fits an evening or, if none does, the shortest."""
    minutes = _night(plan).minutes
    if minutes <= _EVENING_MINUTES:
        return None
    sizes = [size for size in SIZES if plan.pairs <= size < plan.size] + [plan.size]
    plans = [plan.but(size=size, target=target) for size in sizes for target in (1, 2, 3)]
    plans.sort(key=lambda other: _night(other).minutes)
    fitting = [other for other in plans if _night(other).minutes <= _EVENING_MINUTES]
    best = fitting[-1] if fitting else plans[0]
    if _night(best).minutes >= minutes:
        return None
    size = size_name(t, best.kind, best.size) if best.size != plan.size else None
    terms = dotted(size, format_label(t, Format(best.target)), _length(best))
    return button(t("⚡ Shorter: {choice}", choice=terms), best)

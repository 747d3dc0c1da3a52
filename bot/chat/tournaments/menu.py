"""The menu that opens a tournament: a few questions, a recommendation, and the rest under More."""

from collections.abc import Callable, Iterator, Sequence

from bot.chat.tournaments.buttons import Again, Entrants, Plan, Step
from bot.chat.tournaments.panel.page import Content
from bot.chat.tournaments.text import pairs_needed
from bot.chat.ui.buttons import (
    CHIAMATA_DEALS,
    EXACT_DEALS,
    Button,
    Dismiss,
    button,
    choice,
    format_rows,
    in_rows,
    keyboard,
    only_for,
)
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.chat.ui.times import spelt_out
from bot.services.tournaments.planning import (
    USUAL_DEALS,
    USUAL_TARGET,
    for_a_season,
    for_an_evening,
    for_individuals,
    kind_for_individuals,
    most_rounds,
    suited_size,
)
from bot.texts import Texts
from bot.texts.markup import bold, dotted, duration, italic, lines
from bot.texts.terms import entrants_count, format_label, kind_name, kind_note, size_name
from bot.views.tournament import terms_of
from engine.match import Format
from engine.tournament import Kind, Settings
from engine.tournament.estimate import estimate, rounds_of
from engine.tournament.settings import SIZES
from storage.database import Transaction

_EVENING_MINUTES = 180
_HOURS = (1, 2, 3, 4)
_FEW = (3, 4, 5, 6, 8, 10, 12, 16)
_MANY = (20, 24, 32, 48, 64, 96, 128, 256)
_FEW_ALONE = (4, 5, 6, 8, 9, 10, 12, 16)
_MANY_ALONE = (20, 24, 30, 40, 50, 64, 80, 100)
_MOST_ROUND_BUTTONS = 10


class OpeningMenu(Screen, kind="tournament_menu"):
    plan: Plan

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        body, rows = _STEPS[self.plan.step](reader.t, self.plan)
        t = reader.t
        is_first = self.plan.step is Step.WHERE
        if is_first and reader.group and await tx.tournaments.last_opened(reader.group.id):
            again = only_for(self.plan.owner, button(t("🔁 Like the last one"), Again()))
            rows = keyboard([again], *rows)
        if self.plan.starts_at and reader.group:
            start = spelt_out(t, self.plan.starts_at, reader.group.zone, reader.now)
            body = lines(body, t("🕘 Play starts: {time}", time=start))
        return Rendered(lines(f"🏆 {bold(t('New tournament'))}", body), rows)


def _where(t: Texts, plan: Plan) -> Content:
    """Asks the first question, and offers the usual tournament to whoever is in a hurry."""
    plan = plan.but(cards=None, entrants=None if plan.entrants is Entrants.TRIOS else plan.entrants)
    answers = [
        button(t("📱 On phones"), plan.but(step=Step.HOW_MANY)),
        button(t("🃏 Real cards"), plan.but(cards=True, step=Step.HOW_MANY)),
    ]
    usual = t("In a hurry? Open this one, on phones:")
    body = lines(bold(t("Real cards, or on phones?")), "", usual, _terms(t, plan), _length(t, plan))
    return body, keyboard(answers, [_open(t, plan)], [_never_mind(t, plan)])


def _how_many(t: Texts, plan: Plan) -> Content:
    is_few, are_alone = plan.step is Step.HOW_MANY, plan.kind.is_for_individuals
    few, many = (_FEW_ALONE, _MANY_ALONE) if are_alone else (_FEW, _MANY)
    answers = [
        button(str(n), _expecting(plan, n).but(step=Step.HOW_LONG))
        for n in (few if is_few else many)
    ]
    question = {
        1: t("How many players do you expect?"),
        2: t("How many pairs do you expect?"),
        3: t("How many trios do you expect?"),
    }[plan.entry_size]
    more = button(t("More than {count} ›", count=_FEW[-1]), plan.but(step=Step.HOW_MANY_MORE))
    back = _back(t, plan, Step.WHERE if is_few else Step.HOW_MANY)
    body = lines(bold(question), t("The nearest number will do."))
    other = button(t("🙋 People come alone"), _of_kind(plan, Kind.MIXER))
    if are_alone:
        other = button(t("👥 People come in pairs"), _of_kind(plan, Kind.REENTRY))
    return body, keyboard(*in_rows(answers, 4), [other], [back, more if is_few else None])


def _how_long(t: Texts, plan: Plan) -> Content:
    if plan.kind.is_for_individuals:
        plan = _of_kind(plan, kind_for_individuals(plan.pairs))
    evenings = [
        button(t.plural("{count} hour", "{count} hours", hours), _fitting(plan, hours))
        for hours in _HOURS
    ]
    season = button(t("📅 A round a week"), plan.following(_weekly(plan)))
    body = lines(entrants_count(t, plan.entry_size, plan.pairs), bold(t("How long do you have?")))
    return body, keyboard(*in_rows(evenings, 2), [season], [_back(t, plan, Step.HOW_MANY)])


def _recommendation(t: Texts, plan: Plan) -> Content:
    fewer, more = (_expecting(plan, min(max(plan.pairs + n, 2), SIZES[-1])) for n in (-1, 1))
    return _summary(t, plan), keyboard(
        [_open(t, plan)],
        [button("− 👥", fewer), button("+ 👥", more)],
        [_shorter(t, plan)],
        [_other_game(t, plan)],
        [_back(t, plan, Step.HOW_LONG), button(t("More ›"), plan.but(step=Step.MORE))],
        [_never_mind(t, plan)],
    )


def _more(t: Texts, plan: Plan) -> Content:
    def row(label: str, value: object, step: Step) -> list[Button]:
        return [button(f"{label}: {value}", plan.but(step=step))]

    entrants = None if plan.entrants is Entrants.TRIOS else plan.entrants
    other = plan.but(cards=None if plan.cards else True, entrants=entrants)
    format_step = Step.DEALS if plan.kind is Kind.CHIAMATA else Step.FORMAT
    has_rounds, who = "rounds" in plan.kind.options, _entrants_names(t)[plan.entrants]
    where = t("🃏 Real cards") if plan.cards else t("📱 On phones")
    return _summary(t, plan), keyboard(
        row(t.context("of tournament", "Kind"), kind_name(t, plan.kind), Step.KIND),
        row(t("Places"), plan.size, Step.SIZE),
        row(t("Match format"), format_label(t, plan.format), format_step),
        row(t("Number of rounds"), _round_count(plan), Step.ROUNDS) if has_rounds else (),
        () if plan.kind.is_for_individuals else row(t("Who enters"), who, Step.ENTRANTS),
        [button(f"{where} ⇄", other)],
        [_open(t, plan)],
        [_back(t, plan, None)],
    )


def _kinds(t: Texts, plan: Plan) -> Content:
    plans = {kind: _of_kind(plan, kind) for kind in Kind}
    buttons = [
        choice(dotted(kind_name(t, kind), _span(t, p)), _picked(p), chosen=kind is plan.kind)
        for kind, p in plans.items()
    ]
    notes = (f"{bold(kind_name(t, kind))}: {kind_note(t, kind)}" for kind in Kind)
    return _choices(t, plan, lines(*notes), *in_rows(buttons, 1))


def _sizes(t: Texts, plan: Plan) -> Content:
    allowed = plan.kind.sizes
    if len(allowed) > len(SIZES):  # Those from the expected number upwards, in growing steps.
        steps = (plan.pairs + n for n in (0, 1, 2, 4, 6, 10, 16, 32))
        allowed = tuple(sorted({suited_size(plan.kind, n) for n in steps}))
    sizes = [choice(str(n), _picked(plan, size=n), chosen=n == plan.size) for n in allowed]
    question = t("How many places? You can close registration before they are all taken.")
    return _choices(t, plan, question, *in_rows(sizes, 4))


def _formats(t: Texts, plan: Plan) -> Content:
    current = 0 if plan.exact else plan.target
    rows = format_rows(t, current, lambda target: _picked(plan, target=target, exact=None))
    exact = choice(t("A set number of deals…"), plan.but(step=Step.DEALS), chosen=bool(plan.exact))
    return _choices(t, plan, t("What wins a match?"), *rows, [exact])


def _deals(t: Texts, plan: Plan) -> Content:
    is_chiamata = plan.kind is Kind.CHIAMATA
    picked = _picked(plan, exact=not is_chiamata or None)
    deals = [
        choice(str(n), picked.but(target=n), chosen=Format(n, True) == plan.format)
        for n in (CHIAMATA_DEALS if is_chiamata else EXACT_DEALS)
    ]
    question = t("How many deals? All are played, so a match may end level.")
    return _choices(t, plan, question, *in_rows(deals, 3))


def _rounds(t: Texts, plan: Plan) -> Content:
    if "rounds" not in plan.kind.options:
        return _more(t, plan)
    counts = range(1, most_rounds(plan.kind, plan.pairs) + 1)
    nearest = sorted(counts, key=lambda n: abs(n - _round_count(plan)))[:_MOST_ROUND_BUTTONS]
    buttons = [
        choice(str(n), _picked(plan, rounds=n), chosen=n == _round_count(plan))
        for n in sorted(nearest)
    ]
    return _choices(t, plan, t("How many rounds?"), *in_rows(buttons, 5))


def _entrants(t: Texts, plan: Plan) -> Content:
    buttons = [
        choice(name, _picked(plan, entrants=entrants), chosen=entrants is plan.entrants)
        for entrants, name in _entrants_names(t).items()
        if plan.cards or entrants is not Entrants.TRIOS
    ]
    return _choices(t, plan, t("Who enters"), *in_rows(buttons, 1))


_STEPS: dict[Step | None, Callable[[Texts, Plan], Content]] = {
    Step.WHERE: _where,
    Step.HOW_MANY: _how_many,
    Step.HOW_MANY_MORE: _how_many,
    Step.HOW_LONG: _how_long,
    None: _recommendation,
    Step.MORE: _more,
    Step.KIND: _kinds,
    Step.SIZE: _sizes,
    Step.FORMAT: _formats,
    Step.DEALS: _deals,
    Step.ENTRANTS: _entrants,
    Step.ROUNDS: _rounds,
}


def _entrants_names(t: Texts) -> dict[Entrants | None, str]:
    return {
        None: t("pairs"),
        Entrants.BY_LOT: t("partners by lot"),
        Entrants.SINGLES: t("singles"),
        Entrants.TRIOS: t("trios"),
    }


def _choices(t: Texts, plan: Plan, question: str, *rows: Sequence[Button]) -> Content:
    return question, keyboard(*rows, [_back(t, plan, Step.MORE)])


def _picked(plan: Plan, **changed: object) -> Plan:
    return plan.but(step=Step.MORE, **changed)


def _expecting(plan: Plan, entrants: int) -> Plan:
    return plan.but(pairs=entrants, size=suited_size(plan.kind, entrants))


def _of_kind(plan: Plan, kind: Kind) -> Plan:
    """Returns the plan for another kind. A match's length does not carry to or from chiamata."""
    if (kind is Kind.CHIAMATA) != (plan.kind is Kind.CHIAMATA):
        plan = plan.but(target=USUAL_DEALS if kind is Kind.CHIAMATA else USUAL_TARGET, exact=None)
    rounds = plan.rounds if kind is plan.kind else None
    entrants = None if kind.is_for_individuals else plan.entrants
    return _expecting(plan.but(kind=kind, rounds=rounds, entrants=entrants), plan.pairs)


def _fitting(plan: Plan, hours: int) -> Plan:
    """Returns the page that recommends an evening of so many hours."""
    if plan.kind.is_for_individuals:
        return plan.following(for_individuals(plan.kind, plan.pairs, 60 * hours)).but(hours=hours)
    return plan.following(for_an_evening(plan.pairs, 60 * hours))


def _weekly(plan: Plan) -> Settings:
    if plan.kind.is_for_individuals:
        return plan.settings.but(called_rounds=True)
    return for_a_season(plan.pairs)


def _round_count(plan: Plan) -> int:
    return rounds_of(plan.settings, estimate(plan.settings, plan.pairs).entries)


def _other_game(t: Texts, plan: Plan) -> Button | None:
    """Returns the button to the other kind for people who come alone, in the same time."""
    kind = Kind.MIXER if plan.kind is Kind.CHIAMATA else Kind.CHIAMATA
    if not plan.kind.is_for_individuals or plan.pairs not in kind.sizes:
        return None
    other = _of_kind(plan, kind)
    other = _fitting(other, plan.hours) if plan.hours and not plan.weekly else other
    return button(f"⇄ {dotted(kind_name(t, kind), _span(t, other))}", other)


def _open(t: Texts, plan: Plan) -> Button:
    return button(
        t("✅ Open registration"), plan.but(opens=True, step=None, check_in=plan.cards), "success"
    )


def _back(t: Texts, plan: Plan, step: Step | None) -> Button:
    return button(t("‹ Back"), plan.but(step=step))


def _never_mind(t: Texts, plan: Plan) -> Button:
    return only_for(plan.owner, button(t("✖️ Never mind"), Dismiss()))


def _terms(t: Texts, plan: Plan) -> str:
    return terms_of(t, plan.settings, cards=bool(plan.cards))


def _summary(t: Texts, plan: Plan) -> str:
    note = italic(kind_note(t, plan.kind))
    return lines(bold(_terms(t, plan)), note, "", _length(t, plan), *_warnings(t, plan))


def _minutes(plan: Plan) -> int:
    return estimate(plan.settings, plan.pairs).minutes


def _span(t: Texts, plan: Plan) -> str:
    if plan.settings.called_rounds:
        return t.plural("{count} week", "{count} weeks", _round_count(plan))
    return duration(300 * max(round(_minutes(plan) / 5), 1))


def _length(t: Texts, plan: Plan) -> str:
    return t(
        "⏱ With {entrants}, it takes about {duration}.",
        entrants=entrants_count(t, plan.entry_size, plan.pairs),
        duration=bold(_span(t, plan)),
    )


def _warnings(t: Texts, plan: Plan) -> Iterator[str]:
    if needed := pairs_needed(t, plan.settings):
        yield needed
    if (entries := estimate(plan.settings, plan.pairs).entries) < plan.size:
        yield t.plural(
            "⚠️ Expect only {count} entry: you would close registration early.",
            "⚠️ Expect only {count} entries: you would close registration early.",
            entries,
        )
    if (extra := plan.pairs - plan.size) > 0:
        yield t("⚠️ Not enough places: {left_out} would be left out.", left_out=extra)
    if plan.pairs < (fewest := plan.kind.sizes[0]):
        yield t(
            "⚠️ It takes at least {entrants}.", entrants=entrants_count(t, plan.entry_size, fewest)
        )


def _shorter(t: Texts, plan: Plan) -> Button | None:
    """Returns the button to a plan that fits an evening, if this one does not."""
    if plan.settings.called_rounds or _minutes(plan) <= _EVENING_MINUTES:
        return None
    sizes = [size for size in plan.kind.sizes if plan.pairs <= size < plan.size] + [plan.size]
    plans = [plan.but(size=size, target=n) for size in sizes for n in (1, 2, 3)]
    fitting = sorted((p for p in plans if _minutes(p) <= _EVENING_MINUTES), key=_minutes)
    if plan.kind.is_for_individuals:  # Fewer rounds are better than very short matches.
        fitting = []
    best = fitting[-1] if fitting else _fitting(plan, _EVENING_MINUTES // 60)
    if _minutes(best) >= _minutes(plan):
        return None
    kind = kind_name(t, best.kind) if best.kind is not plan.kind else None
    size = size_name(t, best.kind, best.size) if best.size != plan.size else None
    terms = dotted(
        kind or size, format_label(t, best.format), None if kind or size else _span(t, best)
    )
    return button(t("⚡ Shorter: {choice}", choice=terms), best)

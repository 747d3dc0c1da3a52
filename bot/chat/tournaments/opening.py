"""/tournament: a menu that says how long the night is likely to last, and opens it."""

from collections.abc import Iterator

from bot.chat.tables.text import first_to
from bot.chat.tournaments.arguments import Terms, read_terms
from bot.chat.tournaments.board import Board
from bot.chat.tournaments.buttons import Plan
from bot.chat.tournaments.listeners import in_group
from bot.chat.tournaments.text import pairs_needed, terms_of
from bot.chat.ui.buttons import (
    Button,
    Dismiss,
    button,
    choice,
    format_rows,
    in_rows,
    keyboard,
    only_for,
)
from bot.chat.ui.notice import Choice, Notice, say
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.screen import Reader, Rendered, Screen, resend
from bot.chat.ui.times import Moment, spelt_out
from bot.services.errors import TimeHasPassed
from bot.services.people.settings import group_of
from bot.services.tournaments import lifecycle
from bot.services.tournaments.access import live_in
from bot.services.tournaments.organiser import perform
from bot.services.tournaments.settings import SetStartTime
from bot.texts import Texts
from bot.texts.markup import bold, dotted, duration, italic, lines
from bot.texts.terms import format_label, kind_name, kind_note, size_name
from engine.bracket import (
    SIZES,
    Kind,
    Night,
    check_size,
    estimate_night,
    fewest_pairs,
    open_bracket,
)
from engine.bracket.errors import BadSize
from engine.errors import BadTarget
from engine.match import DEFAULT_FORMAT, Format
from storage.database import Transaction
from storage.people.groups import local_time

_USUAL_PAIRS = 6
_USUAL_TARGET = 2  # Where the menu starts: most clubs play to 2 or 3.
_EVENING_MINUTES = 180
_ENTRIES_A_PAIR = 1.4  # With fewer, hardly anyone could enter again.
_PAIR_STEPS = (*range(2, 17), 20, 24, 28, 32, 48, 64, 96, 128, 192, 256)


async def tournament(request: Request) -> None:
    """Opens the menu, or the tournament itself if the arguments say enough."""
    live = await live_in(request.work, group_of(request))
    if live and not request.arguments:
        await resend(request.work, Board(tournament=live.id), in_group(live))
        return
    await lifecycle.check_may_open(request.work, request)
    try:
        terms = read_terms(request.arguments, local_time(request.work.now, request.group))
    except BadTarget:
        hint = say("Try /tournament for a menu, or /tournament 16 reentry 3: size, kind and match.")
        raise Refused(hint) from None
    kind, is_complete = terms.kind or Kind.REENTRY, terms.kind is not None and bool(terms.size)
    usual = DEFAULT_FORMAT.target if is_complete else _USUAL_TARGET

    start = terms.start
    if start and not start.moments:
        raise TimeHasPassed
    is_clear = start is None or (start.is_sure and terms.match_instead is None)

    def plan_for(size: int) -> Plan:
        return Plan(
            owner=request.person.id,
            kind=kind,
            size=size,
            target=terms.match.target if terms.match else usual,
            pairs=_suited_pairs(kind, size),
            opens=is_complete and is_clear,
            starts_at=start.moments[0] if start and is_clear else None,
        )

    size = _suited_size(kind, _USUAL_PAIRS) if terms.size is None else terms.size
    try:
        check_size(size)
    except BadSize as error:
        choices = (Choice.of(n, plan_for(n)) for n in error.nearest)
        first, *others = error.nearest
        sizes = say("{first} or {second}", first=first, second=others[0]) if others else first
        words = say(
            "A bracket's size is a power of two, from 2 to 256. How about {sizes}?", sizes=sizes
        )
        raise Refused(words, *choices) from None
    if not is_clear:
        raise _which_start(plan_for(size).but(opens=is_complete), terms, group_of(request).zone)
    await plan(request, plan_for(size))


def _which_start(plan: Plan, terms: Terms, zone: str) -> Refused:
    moments = terms.start.moments if terms.start else ()
    choices = [Choice.of(Moment(at=at, zone=zone), plan.but(starts_at=at)) for at in moments]
    if match := terms.match_instead:
        choices.append(Choice.of(first_to(match.target), plan.but(target=match.target)))
    return Refused(say("Which do you mean?"), *choices, in_column=True)


async def plan(request: Request, action: Plan) -> None:
    work, person = request.work, request.person
    if request.group and action.owner != person.id:
        raise Refused(say("That menu is someone else's. /tournament opens your own."))
    group = await lifecycle.check_may_open(work, request)
    if not action.opens:
        await request.show(OpeningMenu(plan=action))
        return
    bracket, thread_id = open_bracket(action.kind, action.size), request.origin.thread_id
    await request.dismiss()
    await lifecycle.open_tournament(work, person, group, thread_id, bracket, action.target)
    if action.starts_at and (opened := await live_in(work, group)):
        await perform(work, request, opened.id, SetStartTime(at=action.starts_at))
        start = Moment(at=action.starts_at, zone=group.zone)
        await request.send(
            Notice(words=say("🕘 Play starts: {time}", time=start), tournament=opened.id)
        )


def _suited_size(kind: Kind, pairs: int) -> int:
    wanted = pairs * _ENTRIES_A_PAIR if kind is Kind.REENTRY and pairs > 2 else pairs
    return next((size for size in SIZES if size >= wanted), SIZES[-1])


def _suited_pairs(kind: Kind, size: int) -> int:
    return size if kind is Kind.FIXED else max(size * 3 // 8, fewest_pairs(kind, size))


class OpeningMenu(Screen, kind="tournament_menu"):
    plan: Plan

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, plan = reader.t, self.plan
        summary = lines(
            f"🏆 {bold(t('New tournament'))}",
            bold(terms_of(t, plan.kind, plan.size, plan.target)),
            italic(kind_note(t, plan.kind)),
        )
        if plan.starts_at and reader.group:
            start = spelt_out(t, plan.starts_at, reader.group.zone, reader.now)
            summary = lines(summary, t("🕘 Play starts: {time}", time=start))
        length = t.plural(
            "⏱ With {count} pair, it takes about {duration}.",
            "⏱ With {count} pairs, it takes about {duration}.",
            plan.pairs,
            duration=bold(_length(plan)),
        )
        prompt = t("👇 How many pairs do you expect? Then pick the places and the match.")
        sizes = [choice(str(n), plan.but(size=n), chosen=n == plan.size) for n in SIZES]
        rows = keyboard(
            [_kind_button(t, plan, kind) for kind in (Kind.REENTRY, Kind.FIXED)],
            _pairs_row(t, plan),
            *in_rows(sizes, 4),
            *format_rows(t, plan.target, lambda target: plan.but(target=target)),
            [_shorter(t, plan)],
            [button(t("✅ Open registration"), plan.but(opens=True), "success")],
            [only_for(plan.owner, button(t("✖️ Never mind"), Dismiss()))],
        )
        return Rendered(lines(summary, "", length, *_warnings(t, plan), "", prompt), rows)


def _night(plan: Plan) -> Night:
    return estimate_night(plan.kind, plan.size, plan.pairs, Format(plan.target))


def _length(plan: Plan) -> str:
    return duration(300 * max(round(_night(plan).minutes / 5), 1))


def _warnings(t: Texts, plan: Plan) -> Iterator[str]:
    if plan.kind is Kind.REENTRY:
        yield pairs_needed(t, plan.size, fewest_pairs(plan.kind, plan.size))
    if (entries := _night(plan).entries) < plan.size:
        yield t.plural(
            "⚠️ Expect only {count} entry: you would close registration early.",
            "⚠️ Expect only {count} entries: you would close registration early.",
            entries,
        )
    if (extra := plan.pairs - plan.size) > 0:
        yield t("⚠️ Not enough places: {left_out} of the pairs would be left out.", left_out=extra)


def _kind_button(t: Texts, plan: Plan, kind: Kind) -> Button:
    changed = plan.but(kind=kind, size=_suited_size(kind, plan.pairs))
    return choice(kind_name(t, kind), changed, chosen=kind is plan.kind)


def _pairs_row(t: Texts, plan: Plan) -> list[Button]:
    def expecting(pairs: int) -> Plan:
        return plan.but(pairs=pairs, size=_suited_size(plan.kind, pairs))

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

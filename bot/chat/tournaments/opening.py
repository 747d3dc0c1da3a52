"""/tournament: it shows the live ones, or a menu, or opens one at once."""

from bot.chat.tables.text import first_to
from bot.chat.tournaments.again import AGAIN, just_opened, set_start, typed_again
from bot.chat.tournaments.arguments import TypedTerms, read_terms
from bot.chat.tournaments.audience import in_group
from bot.chat.tournaments.board import Board
from bot.chat.tournaments.buttons import Entrants, Plan, Step
from bot.chat.tournaments.menu import OpeningMenu
from bot.chat.tournaments.news import KindName
from bot.chat.ui.notice import Choice, Words, say
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.screen import resend
from bot.chat.ui.times import Moment
from bot.services.errors import TimeHasPassed, TriosNeedCards
from bot.services.people.settings import group_of
from bot.services.tournaments import lifecycle
from bot.services.tournaments.planning import USUAL_DEALS, USUAL_TARGET, most_rounds, suited_size
from engine.errors import BadTarget
from engine.match import DEFAULT_FORMAT, Format
from engine.tournament import Competition, Kind, Settings
from engine.tournament.errors import BadSize
from engine.tournament.estimate import fewest_entrants
from storage.people.groups import local_time

_USUAL_PAIRS = 6
_NEW = ("new", "nuovo")


async def tournament(request: Request) -> None:
    """Opens the menu, or the tournament itself if the arguments say enough."""
    live = await request.work.tx.tournaments.live_in(group_of(request).id)
    if live and not request.arguments:
        for each in reversed(live):
            await resend(
                request.work, Board(tournament=each.id, offers_new=each is live[0]), in_group(each)
            )
        return
    await lifecycle.check_may_open(request.work, request)
    first, _, rest = request.arguments.partition(" ")
    if first.casefold() in AGAIN:
        await typed_again(request, rest)
    else:
        await _open_as_typed(request)


async def _open_as_typed(request: Request) -> None:
    arguments = "" if request.arguments.casefold() in _NEW else request.arguments
    try:
        terms = read_terms(arguments, local_time(request.work.now, request.group))
    except BadTarget:
        hint = say("Try /tournament for a menu, or /tournament 16 reentry 3: size, kind and match.")
        raise Refused(hint) from None
    if terms.start and not terms.start.moments:
        raise TimeHasPassed
    if terms.entrants is Entrants.TRIOS and not terms.cards:
        raise TriosNeedCards
    kind = _kind(terms)
    size = suited_size(kind, _USUAL_PAIRS) if terms.size is None else terms.size
    _check_rounds(kind, size, terms.rounds)
    try:
        Settings(kind, size)
    except BadSize as error:
        choices = (Choice.of(n, _plan_for(request, terms, n)) for n in error.nearest)
        raise Refused(_other_sizes(kind, error.nearest), *choices) from None
    planned = _plan_for(request, terms, size)
    if not _has_clear_start(terms):
        raise _which_start(planned.but(opens=_is_complete(terms)), terms, group_of(request).zone)
    await plan(request, planned)


def _kind(terms: TypedTerms) -> Kind:
    return terms.kind or (Kind.REENTRY if terms.rounds is None else Kind.SWISS)


def _check_rounds(kind: Kind, size: int, rounds: int | None) -> None:
    if rounds is None:
        return
    if "rounds" not in kind.options:
        raise Refused(say("Only a Swiss, changing partners and chiamata take a number of rounds."))
    if not 1 <= rounds <= (most := most_rounds(kind, size)):
        raise Refused(
            say("With {size} places there can be 1 to {most} rounds.", size=size, most=most)
        )


def _is_complete(terms: TypedTerms) -> bool:
    return terms.kind is not None and bool(terms.size)


def _has_clear_start(terms: TypedTerms) -> bool:
    return terms.start is None or (terms.start.is_sure and terms.match_instead is None)


def _plan_for(request: Request, terms: TypedTerms, size: int) -> Plan:
    kind, is_clear = _kind(terms), _has_clear_start(terms)
    match = terms.match or (DEFAULT_FORMAT if _is_complete(terms) else Format(USUAL_TARGET))
    if kind is Kind.CHIAMATA and not terms.match:
        match = Format(USUAL_DEALS)
    step = None  # The menu asks only what the arguments leave open.
    if not (terms.size or terms.kind or terms.match or terms.start or terms.rounds):
        step = Step.HOW_MANY if terms.cards else Step.WHERE
    return Plan(
        owner=request.person.id,
        kind=kind,
        size=size,
        target=match.target,
        pairs=_suited_pairs(kind, size) if terms.size else _USUAL_PAIRS,
        opens=_is_complete(terms) and is_clear,
        starts_at=terms.start.moments[0] if terms.start and is_clear else None,
        step=step,
        entrants=None if kind.is_for_individuals else terms.entrants,
        cards=terms.cards or None,
        exact=(match.exact and kind is not Kind.CHIAMATA) or None,
        rounds=terms.rounds,
    )


def _other_sizes(kind: Kind, nearest: tuple[int, ...]) -> Words:
    first, *others = nearest
    sizes = say("{first} or {second}", first=first, second=others[0]) if others else first
    if kind.is_knock_out:
        return say(
            "A bracket's size is a power of two, from 2 to 256. How about {sizes}?", sizes=sizes
        )
    return say(
        "{kind}: from {fewest} to {most} places. How about {sizes}?",
        kind=KindName(of=kind),
        fewest=kind.sizes[0],
        most=kind.sizes[-1],
        sizes=sizes,
    )


def _which_start(plan: Plan, terms: TypedTerms, zone: str) -> Refused:
    moments = terms.start.moments if terms.start else ()
    choices = [Choice.of(Moment(at=at, zone=zone), plan.but(starts_at=at)) for at in moments]
    if match := terms.match_instead:
        choices.append(Choice.of(first_to(match.target), plan.but(target=match.target, exact=None)))
    return Refused(say("Which do you mean?"), *choices, in_column=True)


async def plan(request: Request, action: Plan) -> None:
    work, person = request.work, request.person
    if request.group and action.owner != person.id:
        raise Refused(say("That menu is someone else's. /tournament opens your own."))
    if action.opens and await _has_just_opened(request, action):
        await request.dismiss()
        return
    group = await lifecycle.check_may_open(work, request)
    if not action.opens:
        await request.show(OpeningMenu(plan=action))
        return
    competition, thread_id = Competition.open(action.settings), request.origin.thread_id
    await request.dismiss()
    opened = await lifecycle.open_tournament(
        work, person, group, thread_id, competition, cards=bool(action.cards)
    )
    await set_start(request, opened, action.starts_at)


async def _has_just_opened(request: Request, plan: Plan) -> bool:
    """Returns whether this is a second tap, made before the menu has gone."""
    opened = await just_opened(request)
    return any(each.settings.differences(plan.settings) <= {"computers_fill"} for each in opened)


def _suited_pairs(kind: Kind, size: int) -> int:
    if kind is not Kind.REENTRY:
        return size
    return max(size * 3 // 8, fewest_entrants(Settings(kind, size)))

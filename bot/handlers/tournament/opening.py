"""/tournament: a menu, or a tournament at once if the arguments say enough."""

from bot.handlers.request import Answer, Request
from bot.handlers.tournament.arguments import read_terms
from bot.screens.drawing import button, keyboard
from bot.screens.tournament.actions import Plan, ShowBracket
from bot.screens.tournament.board import Board
from bot.screens.tournament.menu import OpeningMenu, suited_pairs, suited_size
from bot.services.refusal import Refusal
from bot.services.tournament.lifecycle import open_tournament
from bot.services.tournament.showing import group_place
from bot.texts.terms import one_of
from engine.bracket import Kind, check_size, open_bracket
from engine.bracket.errors import BadSize
from engine.errors import BadTarget
from engine.match import DEFAULT_FORMAT
from storage.groups import Group

_USUAL_PAIRS = 6
_USUAL_TARGET = 2  # Where the menu starts: most clubs play to 2 or 3.


async def tournament(request: Request) -> Answer:
    group = request.require_group()
    live = await request.work.tx.tournaments.latest_in(group.id)
    if live and live.is_live and not request.arguments:
        await request.work.show(Board(tournament=live.id), group_place(live), repost=True)
        return None
    await _check_may_open(request, group)
    try:
        terms = read_terms(request.arguments)
    except BadTarget:
        raise Refusal(
            lambda t: t(
                "Try /tournament for a menu, or /tournament 16 reentry 3: size, kind and match."
            )
        ) from None
    kind, is_complete = terms.kind or Kind.REENTRY, terms.kind is not None and bool(terms.size)
    usual = DEFAULT_FORMAT.target if is_complete else _USUAL_TARGET

    def plan_for(size: int) -> Plan:
        target = terms.match.target if terms.match else usual
        pairs = suited_pairs(kind, size)
        return Plan(
            owner=request.person.id,
            kind=kind,
            size=size,
            target=target,
            pairs=pairs,
            opens=is_complete,
        )

    size = suited_size(kind, _USUAL_PAIRS) if terms.size is None else terms.size
    try:
        check_size(size)
    except BadSize as error:
        nearest = error.nearest
        raise Refusal(
            lambda t: t(
                "A bracket's size is a power of two, from 2 to 256. How about {sizes}?",
                sizes=one_of(t, nearest),
            ),
            lambda t: keyboard([button(str(n), plan_for(n)) for n in nearest]),
        ) from None
    return await plan(request, plan_for(size))


async def plan(request: Request, action: Plan) -> Answer:
    group = request.require_group()
    if action.owner != request.person.id:
        raise Refusal(lambda t: t("That menu is someone else's. /tournament opens your own."))
    await _check_may_open(request, group)
    if not action.opens:
        await request.show(OpeningMenu(plan=action))
        return None
    bracket, thread_id = open_bracket(action.kind, action.size), request.place.thread_id
    await request.dismiss()
    await open_tournament(request.work, request.person, group, thread_id, bracket, action.target)
    return None


async def _check_may_open(request: Request, group: Group) -> None:
    if group.only_admins_organise:
        request.require_admin(group)
    latest = await request.work.tx.tournaments.latest_in(group.id)
    if latest and latest.is_live:
        show = ShowBracket(tournament=latest.id)
        raise Refusal(
            lambda t: t("This group already has a tournament going. Its organiser can /cancel it."),
            lambda t: keyboard([button(t("📊 Bracket"), show)]),
        )

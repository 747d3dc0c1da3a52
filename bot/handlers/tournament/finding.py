"""Which tournament a request is about, and whether its sender may touch it."""

from bot.handlers.request import Request
from bot.screens.drawing import keyboard
from bot.screens.guide import command_button
from bot.screens.tournament.sheet import Sheet
from bot.services.refusal import Refusal
from storage.tournaments.tournament import Tournament


async def nearby(request: Request) -> list[Tournament]:
    """The group's latest or, in private, those that the person follows."""
    tournaments = request.work.tx.tournaments
    if request.group is None:
        return await tournaments.followed_by(request.person.id)
    latest = await tournaments.latest_in(request.group.id)
    return [latest] if latest else []


async def meant(request: Request) -> list[Tournament]:
    """What a command could be about: at least one."""
    if found := await nearby(request):
        return found
    if request.group is None:
        raise Refusal(
            lambda t: t(
                "You aren't in any tournament. They are opened in a group, with /tournament."
            )
        )
    raise Refusal(
        lambda t: t("There is no tournament here yet."),
        lambda t: keyboard([command_button(t("🏆 Open a tournament"), "tournament")]),
    )


async def tournament_here(request: Request, tournament_id: int) -> Tournament:
    """A button's tournament, if it is this group's or the person follows it."""
    tx = request.work.tx
    tournament = await tx.tournaments.find(tournament_id)
    if request.group:
        is_here = tournament is not None and tournament.group.id == request.group.id
    else:
        is_here = await tx.followers.includes(tournament_id, request.person.id)
    if tournament is None or not is_here:
        raise Refusal(lambda t: t("That button no longer works."))
    return tournament


async def follow(request: Request, tournament_id: int) -> Sheet:
    """For whoever wants to take part, which they can only once the bot may write to them."""
    tournament = await tournament_here(request, tournament_id)
    request.require_private_chat()
    await request.work.tx.followers.add(tournament.id, request.person.id)
    return await Sheet.of(request.work.tx, tournament)


def is_organiser(request: Request, tournament: Tournament) -> bool:
    return request.person.id == tournament.opener_id or request.is_admin(tournament.group)


async def as_organiser(request: Request, tournament_id: int) -> Sheet:
    tx = request.work.tx
    tournament = await tx.tournaments.find(tournament_id)
    if tournament is None or (request.group and request.group.id != tournament.group.id):
        raise Refusal(lambda t: t("That button no longer works."))
    if not is_organiser(request, tournament):
        raise Refusal(
            lambda t: t(
                "Only the tournament's organiser, or one of the group's admins, can do that."
            )
        )
    await tx.followers.add(tournament.id, request.person.id, organises=True)
    return await Sheet.of(tx, tournament)

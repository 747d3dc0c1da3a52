"""An organiser's decisions about entries and matches. Each takes a button's subject and value."""

from bot.screens.tournament.calls import ReplacementCall
from bot.screens.tournament.card import PlayerCard
from bot.screens.tournament.text import TournamentText
from bot.services.refusal import Refusal
from bot.services.tournament import entering, hopefuls, lifecycle, replacing, showing
from bot.services.tournament.advance import apply
from bot.services.tournament.appointments import close_if_due
from bot.services.tournament.organising import Organising
from bot.texts.markup import lines
from engine import bracket
from storage.tournaments.invitations import Invitation
from storage.tournaments.logbook import Deed
from storage.tournaments.tournament import Phase


async def approve(job: Organising, inviter: int | None, paid: int | None) -> None:
    first, second = _request(job, inviter).people
    entry = await entering.admit(job.work, job.sheet, (first, second), job.organiser.id)
    await job.log(Deed.APPROVE, entry)
    if paid:
        await set_paid(job, entry, paid)


async def reject(job: Organising, inviter: int | None, _: int | None) -> None:
    request, card = _request(job, inviter), PlayerCard(tournament=job.sheet.id, rejected=True)
    await hopefuls.drop(job.work, job.sheet, request)
    await showing.ring(job.work, job.sheet, request.people, card)
    await job.log(Deed.REJECT)


async def set_paid(job: Organising, entry: int | None, paid: int | None) -> None:
    entry = job.bracket.standing(entry or 0).entry.id
    await job.work.tx.brackets.set_paid(job.sheet.id, entry, paid=bool(paid))
    await job.log(Deed.PAID, entry, "✓" if paid else "–")


async def close(job: Organising, _: int | None, with_computers: int | None) -> None:
    await job.log(Deed.CLOSE, detail="🤖" if with_computers else "")
    await lifecycle.close_registration(
        job.work, job.tournament, with_computers=bool(with_computers)
    )


async def pause(job: Organising, *_: int | None) -> None:
    if not job.tournament.paused:
        await job.log(Deed.PAUSE)
        await lifecycle.set_paused(job.work, job.sheet, paused=True)


async def resume(job: Organising, *_: int | None) -> None:
    if job.tournament.paused:
        await job.log(Deed.RESUME)
        await lifecycle.set_paused(job.work, job.sheet, paused=False)


async def forfeit(job: Organising, bout: int | None, entry: int | None) -> None:
    after = bracket.forfeit(job.bracket, bout or 0, entry or 0)
    await apply(job.work, job.tournament, after, await job.rule(Deed.FORFEIT, entry or 0))


async def double_forfeit(job: Organising, bout: int | None, _: int | None) -> None:
    after = bracket.double_forfeit(job.bracket, bout or 0)
    cause = await job.rule(Deed.DOUBLE_FORFEIT, *job.bracket.pairing(bout or 0).entries)
    await apply(job.work, job.tournament, after, cause)


async def withdraw(job: Organising, entry: int | None, _: int | None) -> None:
    cause = await job.rule(Deed.WITHDRAW, entry or 0)
    await replacing.withdraw(job.work, job.sheet, entry or 0, cause)


async def substitute(job: Organising, leaving: int | None, joining: int | None) -> None:
    old, new = leaving or 0, job.sheet.people.get(joining or 0)
    if new is None:
        raise Refusal(lambda t: t("That button no longer works."))
    await job.log(Deed.SUBSTITUTE, replacing.live_standing(job.sheet, old).entry.id)

    def cause(text: TournamentText) -> str:
        change = text.t(
            "🔄 {name} takes over from {absent}.", name=text.name(new.id), absent=text.name(old)
        )
        return text.t(
            "⚖️ {name}, as organiser: {what}", name=text.name(job.organiser.id), what=change
        )

    await replacing.put_in(job.work, job.sheet, old, new, cause)


async def call_substitute(job: Organising, leaving: int | None, _: int | None) -> None:
    old, sheet = leaving or 0, job.sheet
    standing = replacing.live_standing(sheet, old)
    await job.work.tx.brackets.want_substitute(sheet.id, old)
    await job.log(Deed.CALL_SUBSTITUTE, standing.entry.id)
    call = ReplacementCall(tournament=sheet.id, leaving=old)
    await job.work.show(call, showing.group_place(job.tournament), repost=True)


async def undo(job: Organising, bout: int | None, _: int | None) -> None:
    """Takes back a forfeit or a withdrawal. A match that was played out stands."""
    tx, pairing = job.work.tx, job.bracket.pairing(bout or 0)
    latest = await tx.tournaments.latest_in(job.tournament.group.id)
    if not pairing.forfeited or job.tournament.phase is Phase.CANCELLED:
        raise Refusal(lambda t: t("The tournament has moved on since that button."))
    if latest and latest.is_live and latest.id != job.sheet.id:
        raise Refusal(
            lambda t: t("This group already has a tournament going. Its organiser can /cancel it.")
        )
    played = await tx.bout_tables.with_a_card_played(job.sheet.id)
    undone = bracket.undo_result(job.bracket, pairing.id, played)
    ruling = await job.rule(Deed.UNDO, *pairing.forfeited)

    def cause(text: TournamentText) -> str:
        removed = (text.names(entry.players) for entry in undone.removed_entries)
        return lines(
            ruling(text),
            *(text.t("The later entry of {pair} is taken back.", pair=pair) for pair in removed),
        )

    # Their chats still say that they had won or lost.
    entries = {entry for match in (pairing, *undone.unmade) for entry in match.entries}
    players = (player for entry in entries for player in job.bracket.standing(entry).entry.players)
    await showing.tell_people(job.work, job.sheet, players, cause)
    await apply(job.work, job.tournament, undone.bracket, cause)
    await close_if_due(job.work, await tx.tournaments.get(job.sheet.id))


async def cancel(job: Organising, *_: int | None) -> None:
    await job.log(Deed.CANCEL)
    await lifecycle.cancel(
        job.work,
        job.sheet,
        lambda text: text.t(
            "⚖️ {name}, as organiser: {what}",
            name=text.name(job.organiser.id),
            what=text.t("✖️ The tournament is cancelled."),
        ),
    )


def _request(job: Organising, inviter: int | None) -> Invitation:
    request = job.sheet.invitations.get(inviter or 0)
    if request is None or not request.agreed:
        raise Refusal(lambda t: t("The tournament has moved on since that button."))
    return request

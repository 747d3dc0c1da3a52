"""What happens when one of a tournament's deadlines comes."""

from bot.screens.drawing import Keyboard, button, keyboard
from bot.screens.tournament.actions import Page, Turn
from bot.screens.tournament.panel_play import who_could_reenter
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.services.tournament import lifecycle, showing
from bot.services.tournament.advance import apply
from bot.services.tournament.timers import TournamentTimer
from bot.services.work import Work
from bot.texts import Say
from bot.texts.markup import lines
from engine.bracket import Pairing, start
from storage.deadlines import Deadline
from storage.tournaments.tournament import Tournament


async def starting_time(work: Work, deadline: Deadline) -> None:
    tournament = await work.tx.tournaments.get(deadline.subject)
    if tournament.is_live:
        sheet = await apply(work, tournament, start(tournament.bracket, work.random))
        await showing.update_every_card(work, tournament)
        if tournament.takes_entries and not sheet.bracket.in_play:
            await _offer_to_close(
                work, sheet, lambda t: t("🕘 It's time to start, but the bracket isn't full.")
            )


async def closing_time(work: Work, deadline: Deadline) -> None:
    await close_if_due(work, await work.tx.tournaments.get(deadline.subject))


async def close_if_due(work: Work, tournament: Tournament) -> None:
    if not tournament.takes_entries or not tournament.closes_at or tournament.closes_at > work.now:
        return
    if len(tournament.bracket.entries) > 1:
        await lifecycle.close_registration(work, tournament)
        return
    tournament.closes_at = None
    await work.tx.tournaments.save(tournament)
    await showing.redraw(work, tournament)
    sheet = await Sheet.of(work.tx, tournament)
    await _offer_to_close(
        work, sheet, lambda t: t("🔒 It's closing time, but fewer than two pairs have entered.")
    )


async def round_deadline(work: Work, deadline: Deadline) -> None:
    sheet, to_final = await Sheet.load(work.tx, deadline.subject), int(deadline.detail)
    if not sheet.tournament.is_live:
        return
    await showing.redraw(work, sheet.tournament)
    if late := _undecided(sheet, to_final):
        await showing.tell_organisers(
            work,
            sheet,
            lambda text: text.t(
                "📅 {stage}: the deadline has passed. Matches not decided yet: {count}.",
                stage=text.round(to_final),
                count=len(late),
            ),
            lambda text: _to_page(text, text.t("What now?"), Page.MATCHES),
        )


async def remind(work: Work, deadline: Deadline) -> None:
    sheet, (kind, detail) = await Sheet.load(work.tx, deadline.subject), deadline.detail.split(" ")
    tournament, bracket = sheet.tournament, sheet.bracket
    if kind == TournamentTimer.START:
        at, people = tournament.starts_at, list(bracket.live_players)
    elif kind == TournamentTimer.CLOSE:
        at = tournament.closes_at if bracket.is_open else None
        people = [*sheet.could_reenter(), *sheet.invitations]
    else:
        late = [entry for pairing in _undecided(sheet, int(detail)) for entry in pairing.entries]
        at = tournament.round_deadlines[int(detail)] if late else None
        people = [player for entry in late for player in bracket.standings[entry].entry.players]
    if at is None or at <= work.now or not tournament.is_live:
        return

    def tell(text: TournamentText) -> str:
        t, time = text.t, text.time(at, work.now)
        if kind == TournamentTimer.ROUND:
            return t("📅 {stage}: to be played by {time}", stage=text.round(int(detail)), time=time)
        if kind == TournamentTimer.START:
            return t("🔔 Play starts soon: {time}.", time=time)
        return t("🔔 Last call: registration closes soon, {time}.", time=time)

    await showing.tell_group(work, sheet, tell)
    await showing.tell_people(work, sheet, people, tell)


async def report_stall(work: Work, deadline: Deadline) -> None:
    sheet = await Sheet.load(work.tx, deadline.subject)
    if sheet.tournament.takes_entries and not sheet.tournament.paused:
        await _offer_to_close(work, sheet, lambda t: t("⏳ No match can start."))


async def give_up(work: Work, deadline: Deadline) -> None:
    """A group has one tournament at a time, so one that is forgotten must make way."""
    sheet = await Sheet.load(work.tx, deadline.subject)
    await lifecycle.cancel(work, sheet)


def _undecided(sheet: Sheet, to_final: int) -> list[Pairing]:
    pairings = sheet.bracket.pairings.values()
    return [p for p in pairings if p.to_final == to_final and not p.is_decided]


async def _offer_to_close(work: Work, sheet: Sheet, why: Say) -> None:
    missing = sheet.bracket.size - len(sheet.bracket.entries)
    await showing.tell_organisers(
        work,
        sheet,
        lambda text: lines(
            why(text.t),
            text.t("Entries still needed to fill the bracket: {count}.", count=missing),
            who_could_reenter(text),
        ),
        lambda text: _to_page(text, text.t("🔒 Close registration"), Page.CLOSE),
    )


def _to_page(text: TournamentText, label: str, page: Page) -> Keyboard:
    return keyboard([button(label, Turn(tournament=text.sheet.id, page=page), "primary")])

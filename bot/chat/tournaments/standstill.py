"""The message that asks organisers to get a tournament going, for as long as it needs them."""

from bot.chat.tournaments.buttons import OpenPage, Organise, PageName
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import Button, button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.events import Standstill
from bot.services.tournaments.idleness import TakeUp, announced_expiry
from bot.services.tournaments.rounds import CallRound, round_awaiting_call
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import lines
from bot.texts.terms import cancellation_note
from storage.database import Transaction


class AtStandstill(Screen, kind="standstill", key="standstill:{tournament}"):
    """Why nothing is being played, and the button that ends the wait."""

    tournament: int
    why: Standstill = Standstill.NO_MATCH_CAN_START

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        text = TournamentText(reader.t, await TournamentState.load(tx, self.tournament))
        match self.why:
            case Standstill.IDLE:
                asked = _ask_to_take_up(text, await announced_expiry(tx, self.tournament), reader)
            case Standstill.ROUND_NOT_CALLED:
                asked = _ask_to_call(text)
            case _:
                asked = _ask_to_close(text, self.why)
        if asked is None:
            return None
        words, way_out = asked
        heading = None if reader.group else private_heading(reader.t, text.state.tournament)
        return Rendered(lines(words, heading), keyboard([way_out]), live=True)


def take_up_button(t: Texts, tournament_id: int) -> Button:
    return button(t("▶️ Take it up again"), Organise.of(tournament_id, TakeUp()), "primary")


def _ask_to_take_up(
    text: TournamentText, expiry: float | None, reader: Reader
) -> tuple[str, Button] | None:
    t, tournament = text.t, text.state.tournament
    if tournament.can_be_taken_up:
        kept = t("Its entries, results and payments are kept. You can go on from where it stopped.")
        words = lines(cancellation_note(t, tournament.cancellation), kept)
        return words, take_up_button(t, tournament.id)
    if expiry is None:
        return None
    words = t(
        "💤 The tournament has stood still for a long time. If nothing happens, I will put it "
        "aside: {time}.",
        time=text.time(expiry, reader.now),
    )
    return words, button(t("Keep it going"), Organise.of(tournament.id, TakeUp()), "primary")


def _ask_to_call(text: TournamentText) -> tuple[str, Button] | None:
    t, state = text.t, text.state
    if (number := round_awaiting_call(state.tournament)) is None:
        return None
    call = Organise.of(state.id, CallRound(number=number))
    return (
        t("Round {number} waits for your call, or for a date.", number=number),
        button(t("🔔 Call round {number}", number=number), call, "primary"),
    )


def _ask_to_close(text: TournamentText, why: Standstill) -> tuple[str, Button] | None:
    t, tournament, competition = text.t, text.state.tournament, text.state.competition
    is_too_few = why is Standstill.TOO_FEW_AT_CLOSE
    is_put_off = tournament.settings.closes_at if is_too_few else competition.before_start
    if is_put_off or competition.in_play or not tournament.takes_entries:
        return None
    if is_too_few:
        reason = t(
            "🔒 It's closing time, but it takes at least {entrants}.", entrants=text.fewest()
        )
    elif why is Standstill.NO_MATCH_CAN_START:
        reason = t("⏳ No match can start.")
    elif competition.is_at_knock_out:
        reason = t("🕘 It's time to start, but the bracket isn't full.")
    else:
        reason = t("🕘 It's time to start, but some places are still free.")
    missing = competition.size - len(competition.entries)
    needed = t("Entries still needed to fill the bracket: {count}.", count=missing)
    page = OpenPage(tournament=tournament.id, page=PageName.CLOSE)
    return (
        lines(reason, needed if competition.is_at_knock_out else None, text.could_reenter()),
        button(t("🔒 Close registration"), page, "primary"),
    )

"""A player's private message about a tournament: where they stand, and what they can do next.

It gives way to their hand while they play.
"""

from bot.screens.drawing import Drawing, Keyboard, button, keyboard, link
from bot.screens.screen import Reader, Screen, group_link
from bot.screens.tournament import actions
from bot.screens.tournament.board import schedule_lines
from bot.screens.tournament.offer import offer
from bot.screens.tournament.podium import champions_line
from bot.screens.tournament.sheet import Sheet, partner_in
from bot.screens.tournament.text import TournamentText, private_heading
from bot.texts import Texts
from bot.texts.markup import bold, duration, lines
from engine.bracket import Gap, Pairing, Stage, Standing, estimate_wait, podium, waiting_for
from storage.tournaments.tournament import Phase
from storage.transaction import Transaction


class PlayerCard(Screen, kind="entry"):
    tournament: int
    let_down_by: int | None = None  # The partner whom they had asked.
    rejected: bool = False
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return f"entry:{self.tournament}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        assert reader.person is not None
        t, me = reader.t, reader.person.id
        tournament = await tx.tournaments.get(self.tournament)
        heading = private_heading(t, tournament)
        if tournament.phase is Phase.CANCELLED:
            return Drawing(lines(heading, t("✖️ The tournament is cancelled.")))
        live = tournament.bracket.live_players.get(me)
        if live and live.stage is Stage.PLAYING and not tournament.paused:
            return None
        text = TournamentText(t, await Sheet.of(tx, tournament))
        standing = text.sheet.standing_of(me)
        buttons: Keyboard
        if live and not live.is_knocked_out:
            body = lines(_entered(text, live, me), "", *_wait(text, live, reader.now))
            leave = actions.Withdraw(tournament=tournament.id, entry=live.entry.id)
            buttons = keyboard([button(t("🚪 Withdraw"), leave)])
        else:
            chances, buttons = offer(text, reader.person)
            past = lines(*_outcome(text, standing, reader.now)) if standing else None
            if not live and text.sheet.was_replaced(me):
                past = t("🔄 A substitute has your place in the pair.")
            winners = champions_line(text) if tournament.phase is Phase.FINISHED else None
            body = "\n\n".join(filter(None, (past, self._news(text), chances, winners)))
        way_back = await group_link(tx, tournament.group, tournament.thread_id)
        always = [
            button(t("📊 Bracket"), actions.ShowBracket(tournament=tournament.id)),
            link(t("💬 Group"), way_back),
        ]
        return Drawing(
            lines(body or t("You haven't entered."), "", heading),
            keyboard(*buttons, always),
            silent=True,
            live=not tournament.is_settled,
        )

    def _news(self, text: TournamentText) -> str | None:
        t = text.t
        if self.let_down_by is not None:
            return t("{name} can't play with you this time.", name=text.name(self.let_down_by))
        return (
            t("The organiser has not approved your entry.")
            if self.rejected
            else t("Your entry has been withdrawn.")
            if self.withdrawn
            else None
        )


def _entered(text: TournamentText, standing: Standing, me: int) -> str:
    t, partner = text.t, text.name(partner_in(standing, me))
    if standing.wins:
        return bold(t("✅ You and {name} are through.", name=partner))
    return bold(
        t("↻ You're back in, with {name}.", name=partner)
        if standing.is_reentry
        else t("✅ You're in, with {name}.", name=partner)
    )


def _wait(text: TournamentText, standing: Standing, now: float) -> list[str | None]:
    t, sheet, pairing = text.t, text.sheet, standing.pairing
    schedule = schedule_lines(text, now)
    wait = waiting_for(sheet.bracket, standing.entry.id)
    if pairing is None:
        draw = (
            t("The draw is made when every place is taken, or registration closes.")
            if wait and wait.entries
            else None
        )
        return [*schedule, draw, t("Your cards will arrive here, with a sound.")]
    minutes = estimate_wait(sheet.bracket, standing.entry.id, sheet.match_of)
    return [
        t("Next: {stage}", stage=bold(text.stage(pairing))),
        *(
            t("You meet {pair}.", pair=text.pair(e))
            for e in pairing.entries
            if e != standing.entry.id
        ),
        _opponents(text, wait.opponent_from, len(wait.in_play)) if wait else None,
        t.plural(
            "One more pair has to enter first.",
            "{count} more pairs have to enter first.",
            wait.entries,
        )
        if wait and wait.entries
        else None,
        t("⏱ About {duration} to wait.", duration=duration(60 * max(minutes, 2)))
        if minutes
        else None,
        *schedule,
        t("Your cards will arrive here, with a sound."),
    ]


def _opponents(text: TournamentText, bout: int | None, in_play: int) -> str | None:
    feeder = None if bout is None else text.sheet.bracket.pairings[bout]
    if feeder and len(feeder.entries) == 2:
        return text.t("Your opponents come from this match:\n{match}", match=text.match(feeder))
    return (
        text.t.plural(
            "You are waiting for a match in play.",
            "You are waiting for {count} matches in play.",
            in_play,
        )
        if in_play
        else None
    )


def _outcome(text: TournamentText, standing: Standing, now: float) -> list[str | None]:
    t, entry, last = text.t, standing.entry.id, standing.pairing
    if standing.is_live or last is None:
        return _wait(text, standing, now)  # For the match for third place.
    places = podium(text.sheet.bracket)
    steps = ((places.first,), places.second, () if text.sheet.bracket.is_open else places.third)
    place = next((n for n, step in enumerate(steps, 1) if entry in step), None)
    out = t("You're out · {stage}", stage=text.stage(last))
    headline = _place_headline(t, place) if place else f"🏁 {out}"
    return [bold(headline), _defeat(text, last, entry)]


def _defeat(text: TournamentText, last: Pairing, entry: int) -> str | None:
    if isinstance(last.winner, Gap) or last.winner == entry:
        return None
    return text.t(
        "You lost to {pair} {margin}.", pair=text.pair(last.winner), margin=text.margin(last, entry)
    )


def _place_headline(t: Texts, place: int) -> str:
    return {1: t("🏆 You are the champions!"), 2: t("🥈 Second place!")}.get(
        place, t("🥉 Third place!")
    )

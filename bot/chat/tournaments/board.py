"""What stays in the group: the board, its one live message, the offers under it and the podium."""

from bot.chat.tables.buttons import look_back_row
from bot.chat.tables.text import TableText
from bot.chat.tournaments.buttons import Again, StepIn
from bot.chat.tournaments.room.tables import tables_button
from bot.chat.tournaments.text import MatchSnapshot, TournamentText, at_most
from bot.chat.ui.buttons import (
    Keyboard,
    RunCommand,
    button,
    command_button,
    in_rows,
    keyboard,
    link,
)
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen
from bot.services.tournaments.state import TournamentState, partners_in
from bot.texts.markup import bold, italic, lines, mention
from bot.texts.terms import cancellation_note, kind_note
from bot.views.entry import waiting_entries
from bot.views.match import MatchView
from bot.views.podium import medal_matches, podium_lines, podium_view
from bot.views.room import matches_in_play
from bot.views.season import podium_line, season_after
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

PANEL_LINK = "panel-"  # A deep link's value, followed by a tournament's id.
_MOST_ROWS = 12
_MOST_ROUNDS = 10
_MOST_ENTRIES = 16
_MOST_PARTNER_BUTTONS = 12


class Board(Screen, kind="tournament", key="tournament:{tournament}"):
    """The tournament's live message in its group, with the buttons for entering."""

    follows_chat = True
    tournament: int
    offers_new: bool = False  # In answer to a bare /tournament.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        state = await TournamentState.load(tx, self.tournament)
        t, text = reader.t, TournamentText(reader.t, state)
        heading = lines(f"🏆 {bold(text.title)}", text.terms(), *text.own_formats())
        if state.tournament.phase is Phase.CANCELLED:
            return Rendered(lines(heading, cancellation_note(t, state.tournament.cancellation)))
        panel = reader.start_link(f"{PANEL_LINK}{state.id}")
        always = [text.bracket_button(), link(t("⚙️ Organiser"), panel)]
        if state.tournament.phase is Phase.FINISHED:
            # This is its last edit, so it names nobody whom a correction could still unseat.
            again = button(t("🔁 Another like this"), Again(like=state.id))
            over = lines(heading, t("🏁 The tournament is over."))
            return Rendered(over, keyboard(always, [again]))
        blocks = (
            lines(heading, *_rules(text)),
            lines(text.notice(), _fee(text)),
            lines(text.places(), *text.schedule(reader.now), _what_next(text)),
            *_pairs(text),
            lines(*_invitations(text)),
        )
        body = "\n\n".join(filter(None, blocks))
        another = button(t("➕ New tournament"), RunCommand(name="tournament", arguments="new"))
        rows = keyboard(
            [text.here_button() if state.competition.at_the_door else None],
            *_entry_buttons(text),
            [tables_button(text)],
            always,
            [another if self.offers_new else None],
        )
        return Rendered(body, rows, live=True)


def _rules(text: TournamentText) -> list[str | None]:
    t, competition = text.t, text.state.competition
    if not competition.is_open:
        return []
    cap = competition.settings.max_reentries
    is_new = not text.has_results
    return [
        italic(kind_note(t, competition.kind)) if is_new else None,
        None if cap is None else t("Re-entries: at most {most} each.", most=cap),
        t("The organiser approves each entry.")
        if text.state.tournament.settings.needs_approval
        else None,
    ]


def _fee(text: TournamentText) -> str | None:
    fee = text.state.tournament.settings.fee
    return text.t("💶 Each entry pays {amount}.", amount=text.money(fee)) if fee else None


def _what_next(text: TournamentText) -> str | None:
    t, state, competition = text.t, text.state, text.state.competition
    if competition.at_the_door:
        return t("When you arrive, tap I'm here. The draw is made among those who are.")
    if not competition.is_open or competition.before_start or state.tournament.paused:
        return None
    if not competition.allows_reentry:
        is_said = competition.kind.is_knock_out  # By the kind's note.
        return None if is_said else t("The draw is made when the last place is taken.")
    if text.entry_size != 2:
        return text.next_opponent() or t("The next two to enter play each other.")
    if not competition.entries:
        return t("The first two pairs play as soon as they have entered.")
    return text.next_opponent() or t("The next two pairs to enter play each other.")


def _pairs(text: TournamentText) -> list[str | None]:
    t, competition = text.t, text.state.competition
    if not competition.is_drawn:
        entered = [f"{n}. {text.pair(entry)}" for n, entry in enumerate(competition.entries, 1)]
        return [_block(t.context("list of pairs", "Entered"), at_most(t, _MOST_ENTRIES, entered))]
    rows = [(match, f"{_sign(text, match)} {text.line(match)}") for match in matches_in_play(text)]
    if competition.is_at_knock_out:  # In a league, nearly everyone is waiting.
        rows += ((e.match, f"⏳ {e.side.label}") for e in waiting_entries(text) if e.match)
    rounds: dict[str, list[str]] = {}
    for match, row in sorted(rows, key=lambda row: -(row[0].round.to_final or 0)):
        rounds.setdefault(match.round_name, []).append(row)
    most = max(_MOST_ROWS // max(len(rounds), 1), 2)
    blocks = [lines(bold(name), *at_most(t, most, listed)) for name, listed in rounds.items()]
    return [*at_most(t, _MOST_ROUNDS, blocks)]


def _sign(text: TournamentText, match: MatchView) -> str:
    if match.table_number is not None:
        return f"🪑 {match.table_number} ·"
    tournament = text.state.tournament
    is_unready = tournament.settings.waits_for_ready and match.table_id is None
    return "⏳" if tournament.cards or is_unready else "●"


def _block(heading: str, items: list[str]) -> str | None:
    return lines(bold(heading), *items) if items else None


def _invitations(text: TournamentText) -> list[str]:
    t = text.t
    looking, invited, agreed = [], [], []
    for invitation in text.state.invitations.values():
        inviter = text.names(invitation.party)
        if invitation.agreed:
            agreed.append(text.names(invitation.people))
        elif invitation.is_open:
            looking.append(inviter + " 🎲" * invitation.anyone)
        else:
            invited.append(f"{inviter} → {text.invitee(invitation)}")
    competition = text.state.competition
    unpaired = competition.unpaired if competition.can_be_entered else ()
    lists = (
        (t("In the draw for partners"), [text.name(p) for p in unpaired]),
        (t("Looking for a partner"), looking),
        (t("Waiting for a yes"), invited),
        (t("Waiting for the organiser"), agreed),
    )
    return [
        f"{bold(heading)}: {', '.join(at_most(t, _MOST_PARTNER_BUTTONS, names))}"
        for heading, names in lists
        if names
    ]


def _entry_buttons(text: TournamentText) -> Keyboard:
    state = text.state
    if not state.competition.can_be_entered:
        return ()
    inviters = [i.inviter_id for i in state.invitations.values() if not i.agreed]
    partners = [text.partner_button(person) for person in inviters[-_MOST_PARTNER_BUTTONS:]]
    return keyboard(
        [
            text.register_button("primary"),
            None if state.enters_alone else text.any_partner_button(),
        ],
        *in_rows(partners, 2),
        [text.reenter_button("success") if state.could_reenter() else None],
    )


class InvitationInGroup(Screen, kind="invitation", key="invitation:{tournament}:{inviter}"):
    """Asks an invitee in the group, since the bot may not know them or be able to write to them."""

    tournament: int
    inviter: PersonId

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        state = await TournamentState.load(tx, self.tournament)
        t, invitation = reader.t, state.invitations.get(self.inviter)
        if invitation is None or invitation.is_open or invitation.agreed:
            return None
        text = TournamentText(reader.t, state)
        invitee = mention(text.invitee(invitation), invitation.invitee_id or 0)
        question = t(
            "🤝 {invitee}, will you play the tournament with {inviter}?",
            invitee=invitee,
            inviter=text.name(self.inviter),
        )
        return Rendered(question, keyboard(text.reply_buttons(self.inviter)), live=True)


class PlaceOffer(Screen, kind="replacement", key="invitation:{tournament}:{leaving}:replacement"):
    """Asks the group for someone to take a player's place in their pair."""

    tournament: int
    leaving: PersonId

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        is_wanted = await tx.substitutions.is_invited(state.id, self.leaving)
        if not (is_wanted and state.tournament.is_live):
            return None
        text = TournamentText(reader.t, state)
        partners = partners_in(state.competition.live_players[self.leaving], self.leaving)
        name = text.name(self.leaving)
        question = t("🆘 Who takes the place of {leaving}?", leaving=name)
        if len(partners) == 1:
            question = t(
                "🆘 {partner} needs a partner in place of {leaving}. Who steps in?",
                leaving=name,
                partner=text.names(partners),
            )
        step_in = StepIn(tournament=state.id, leaving=self.leaving)
        accept = button(t("🪑 I'll take the place"), step_in, "primary")
        return Rendered(question, keyboard([accept]), live=True)


class Podium(Screen, kind="podium", key="tournament:{tournament}:podium"):
    """The group's message at the end, which names the winners."""

    tournament: int
    fallback: tuple[PersonId, ...] = ()

    @property
    def private_fallback(self) -> tuple[int, ...]:
        return self.fallback

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        state = await TournamentState.load(tx, self.tournament)
        if state.tournament.phase is not Phase.FINISHED:
            return None
        t, text = reader.t, TournamentText(reader.t, state)
        podium, last = podium_view(text), medal_matches(text)
        results = (text.result(MatchSnapshot.of(match)) for match in last)
        tables = [await tx.tables.get(match.table_id) for match in last if match.table_id]
        season = await season_after(tx, t, state.id)
        return Rendered(
            lines(*podium_lines(text), *podium_line(season), "", *results, podium.subtitle),
            keyboard(
                *(look_back_row(t, table, TableText(t, table).title) for table in tables),
                [text.bracket_button()],
                [command_button(t("📅 Season"), "season") if season else None],
            ),
            podium if state.competition.champion else None,
            live=True,  # An undo removes it, and a correction replaces it.
        )

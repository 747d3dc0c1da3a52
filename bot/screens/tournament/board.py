"""The group's one live message."""

from bot.screens.drawing import Button, Drawing, Keyboard, button, in_rows, keyboard, link
from bot.screens.screen import Reader, Screen
from bot.screens.tournament import actions
from bot.screens.tournament.calls import invitee_name
from bot.screens.tournament.podium import podium_lines
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText, at_most
from bot.texts.markup import bold, italic, lines
from bot.texts.terms import kind_note
from engine.bracket import Kind
from storage.tournaments.tournament import Phase
from storage.transaction import Transaction

PANEL_LINK = "panel-"  # A deep link's value, followed by a tournament's id.

_MOST_ROWS = 12
_MOST_ENTRIES = 16
_MOST_PARTNER_BUTTONS = 12


class Board(Screen, kind="tournament"):
    follows_chat = True
    tournament: int

    @property
    def key(self) -> str:
        return f"tournament:{self.tournament}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        sheet = await Sheet.load(tx, self.tournament)
        t, text = reader.t, TournamentText(reader.t, sheet)
        heading = lines(f"🏆 {bold(text.title)}", text.terms(), *text.own_formats())
        if sheet.tournament.phase is Phase.CANCELLED:
            return Drawing(lines(heading, t("✖️ The tournament is cancelled.")))
        always = [
            button(t("📊 Bracket"), actions.ShowBracket(tournament=sheet.id)),
            link(t("⚙️ Organiser"), reader.start_link(f"{PANEL_LINK}{sheet.id}")),
        ]
        if sheet.tournament.phase is Phase.FINISHED:
            # This is its last edit, so it names nobody whom an undo could still unseat.
            outcome = ["", *podium_lines(text)] if sheet.tournament.is_settled else []
            return Drawing(lines(heading, *outcome), keyboard(always))
        blocks = (
            lines(heading, *_rules(text)),
            lines(text.places(), *schedule_lines(text, reader.now), _what_next(text)),
            *_pairs(text),
            lines(*_hopefuls(text)),
        )
        return Drawing(
            "\n\n".join(filter(None, blocks)), keyboard(*_entry_buttons(text), always), live=True
        )


def partner_button(text: TournamentText, person_id: int) -> Button:
    invite = actions.Invite(tournament=text.sheet.id, partner=person_id)
    return button(text.t("🤝 With {name}", name=text.name(person_id)), invite)


def schedule_lines(text: TournamentText, now: float) -> list[str]:
    t, tournament, bracket = text.t, text.sheet.tournament, text.sheet.bracket
    found = [t("⏸ The organiser has paused the tournament.")] if tournament.paused else []
    if tournament.starts_at and bracket.before_start:
        found.append(t("🕘 Play starts: {time}", time=text.time(tournament.starts_at, now)))
    if tournament.closes_at and bracket.is_open:
        found.append(t("🔒 Registration closes: {time}", time=text.time(tournament.closes_at, now)))
    coming = [(at, to_final) for to_final, at in tournament.round_deadlines.items() if at > now]
    if coming:
        at, to_final = min(coming)
        found.append(
            t(
                "📅 {stage}: to be played by {time}",
                stage=text.round(to_final),
                time=text.time(at, now),
            )
        )
    return found


def _rules(text: TournamentText) -> list[str | None]:
    t, bracket = text.t, text.sheet.bracket
    if not bracket.is_open:
        return []
    is_new = not any(pairing.is_decided for pairing in bracket.pairings.values())
    return [
        italic(kind_note(t, bracket.kind)) if is_new else None,
        None
        if bracket.max_reentries is None
        else t("Re-entries: at most {most} each.", most=bracket.max_reentries),
        t("The organiser approves each entry.") if text.sheet.tournament.needs_approval else None,
    ]


def _what_next(text: TournamentText) -> str | None:
    t, sheet, bracket = text.t, text.sheet, text.sheet.bracket
    if not bracket.is_open or bracket.before_start or sheet.tournament.paused:
        return None
    if bracket.kind is Kind.FIXED:
        return t("The draw is made when the last place is taken.")
    if opponent := sheet.next_opponent:
        return t("The next pair to enter plays {pair} at once.", pair=text.pair(opponent.entry.id))
    return (
        t("The next two pairs to enter play each other.")
        if bracket.entries
        else t("The first two pairs play as soon as they have entered.")
    )


def _pairs(text: TournamentText) -> list[str | None]:
    t, bracket = text.t, text.sheet.bracket
    if not bracket.is_drawn:
        entered = [f"{n}. {text.pair(entry.id)}" for n, entry in enumerate(bracket.entries, 1)]
        return [_block(t.context("list of pairs", "Entered"), at_most(t, _MOST_ENTRIES, entered))]
    waiting = [(s.pairing, s.entry.id) for s in text.sheet.waiting() if s.pairing]
    rows = [(pairing, f"● {text.match(pairing)}") for pairing in bracket.in_play]
    rows += ((pairing, f"⏳ {text.marked_pair(entry)}") for pairing, entry in waiting)
    rounds: dict[str, list[str]] = {}
    for pairing, row in sorted(rows, key=lambda row: -(row[0].to_final or 0)):
        rounds.setdefault(text.stage(pairing), []).append(row)
    most = max(_MOST_ROWS // max(len(rounds), 1), 2)
    return [_block(stage, at_most(t, most, listed)) for stage, listed in rounds.items()]


def _hopefuls(text: TournamentText) -> list[str]:
    t = text.t
    lists: dict[str, list[str]] = {
        t("Looking for a partner"): [],
        t("Waiting for a yes"): [],
        t("Waiting for the organiser"): [],
    }
    for invitation in text.sheet.invitations.values():
        inviter = text.name(invitation.inviter_id)
        if invitation.agreed:
            lists[t("Waiting for the organiser")].append(text.names(invitation.people))
        elif invitation.is_open:
            lists[t("Looking for a partner")].append(inviter + " 🎲" * invitation.anyone)
        else:
            lists[t("Waiting for a yes")].append(f"{inviter} → {invitee_name(text, invitation)}")
    return [
        f"{bold(heading)}: {', '.join(at_most(text.t, _MOST_PARTNER_BUTTONS, names))}"
        for heading, names in lists.items()
        if names
    ]


def _block(heading: str, items: list[str]) -> str | None:
    return lines(bold(heading), *items) if items else None


def _entry_buttons(text: TournamentText) -> Keyboard:
    t, sheet = text.t, text.sheet
    if not sheet.bracket.is_open:
        return ()
    hopefuls = [i.inviter_id for i in sheet.invitations.values() if not i.agreed]
    partners = [partner_button(text, person) for person in hopefuls[-_MOST_PARTNER_BUTTONS:]]
    reenter = button(t("↻ Re-enter"), actions.Reenter(tournament=sheet.id), "success")
    return keyboard(
        [
            button(t("✍️ Register"), actions.Register(tournament=sheet.id), "primary"),
            button(t("🎲 Any partner"), actions.Register(tournament=sheet.id, anyone=True)),
        ],
        *in_rows(partners, 2),
        [reenter if sheet.could_reenter() else None],
    )

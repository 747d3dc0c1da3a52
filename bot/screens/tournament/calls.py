"""Questions that wait for someone's tap. Each is removed once it needs no answer."""

from bot.screens.drawing import Drawing, button, keyboard
from bot.screens.screen import Reader, Screen
from bot.screens.tournament import actions
from bot.screens.tournament.panel_pairs import request_buttons
from bot.screens.tournament.sheet import Sheet, partner_in
from bot.screens.tournament.text import TournamentText, private_heading
from bot.texts.markup import lines, mention
from storage.tournaments.invitations import Invitation
from storage.transaction import Transaction

_MOST_REQUESTS = 4  # The next ones appear as these are dealt with.


class InvitationCall(Screen, kind="invitation"):
    """In the group, since the bot may be unable to write to the invitee, or not know them."""

    tournament: int
    inviter: int

    @property
    def key(self) -> str:
        return f"invitation:{self.tournament}:{self.inviter}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        sheet = await Sheet.load(tx, self.tournament)
        t, invitation = reader.t, sheet.invitations.get(self.inviter)
        if invitation is None or invitation.is_open or invitation.agreed:
            return None
        text = TournamentText(reader.t, sheet)
        invitee = mention(invitee_name(text, invitation), invitation.invitee_id or 0)
        answers = [
            button(t("✅ Accept"), reply(invitation, accepts=True), "success"),
            button(t("No, thanks"), reply(invitation, accepts=False)),
        ]
        question = t(
            "🤝 {invitee}, will you play the tournament with {inviter}?",
            invitee=invitee,
            inviter=text.name(self.inviter),
        )
        return Drawing(question, keyboard(answers), live=True)


class Requests(Screen, kind="requests"):
    """The entries that wait for an organiser."""

    tournament: int

    @property
    def key(self) -> str:
        return f"panel:{self.tournament}:requests"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        t, sheet = reader.t, await Sheet.load(tx, self.tournament)
        if not sheet.requests:
            return None
        text, shown = TournamentText(t, sheet), sheet.requests[:_MOST_REQUESTS]
        more = len(sheet.requests) - len(shown)
        return Drawing(
            lines(
                *(
                    t("📝 {pair} ask to enter.", pair=text.names(request.people))
                    for request in shown
                ),
                t.plural("… and {count} more", "… and {count} more", more) if more else None,
                private_heading(t, sheet.tournament),
            ),
            keyboard(*(row for request in shown for row in request_buttons(text, request))),
            live=True,
        )


class ReplacementCall(Screen, kind="replacement"):
    """An organiser's call to the group for a substitute."""

    tournament: int
    leaving: int

    @property
    def key(self) -> str:
        return f"invitation:{self.tournament}:{self.leaving}:replacement"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        t, sheet = reader.t, await Sheet.load(tx, self.tournament)
        is_wanted = await tx.brackets.wants_substitute(sheet.id, self.leaving)
        if not (is_wanted and sheet.tournament.is_live):
            return None
        text = TournamentText(reader.t, sheet)
        partner = partner_in(sheet.bracket.live_players[self.leaving], self.leaving)
        step_in = actions.StepIn(tournament=sheet.id, leaving=self.leaving)
        return Drawing(
            t(
                "🆘 {partner} needs a partner in place of {leaving}. Who steps in?",
                leaving=text.name(self.leaving),
                partner=text.name(partner),
            ),
            keyboard([button(t("🪑 I'll take the place"), step_in, "primary")]),
            live=True,
        )


def reply(invitation: Invitation, *, accepts: bool) -> actions.Reply:
    return actions.Reply(
        tournament=invitation.tournament_id, inviter=invitation.inviter_id, accepts=accepts
    )


def invitee_name(text: TournamentText, invitation: Invitation) -> str:
    if invitation.invitee_id is None:
        return f"@{invitation.username}"
    return text.name(invitation.invitee_id)

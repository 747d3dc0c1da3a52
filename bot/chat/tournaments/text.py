"""The names, lines and buttons that a tournament's messages have in common."""

from collections.abc import Iterable, Sequence
from typing import Self

from pydantic import BaseModel

from bot.chat.tournaments.buttons import (
    Invite,
    Reenter,
    Register,
    Reply,
    ShowBracket,
    ShowStandings,
)
from bot.chat.ui.buttons import Button, Style, button
from bot.chat.ui.screen import PersonId
from bot.services.tournaments.seating import Wanted
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, score
from bot.texts.names import clean
from bot.texts.tables import group_title
from bot.texts.terms import entrants_count, format_name, round_name
from bot.views.tournament import TournamentView, title_of
from engine import bracket
from engine.bracket import EntryId, Gap, Origin, Pairing
from engine.competition import Settings
from storage.tables.tables import Round
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.followers import Invitation
from storage.tournaments.tournaments import Tournament

_MOST_NAMES = 10


def private_heading(t: Texts, tournament: Tournament) -> str:
    return dotted(f"🏆 {bold(title_of(t, tournament))}", group_title(t, tournament.group))


def at_most(t: Texts, count: int, items: Sequence[str]) -> list[str]:
    rest = len(items) - count
    if rest <= 1:
        return list(items)
    return [*items[:count], and_more(t, rest)]


def and_more(t: Texts, count: int) -> str:
    return t.plural("… and {count} more", "… and {count} more", count)


def fewest_pairs(settings: Settings) -> int:
    """How many different ones can fill it."""
    if "max_reentries" not in settings.kind.options:
        return settings.size
    return bracket.fewest_pairs(bracket.Kind.REENTRY, settings.size, settings.max_reentries)


def pairs_needed(t: Texts, settings: Settings) -> str | None:
    """None where nobody enters twice."""
    if "max_reentries" not in settings.kind.options:
        return None
    count, size = fewest_pairs(settings), settings.size
    if settings.entry_size != 2:
        entrants = entrants_count(t, settings.entry_size, count)
        return t(
            "To fill {size} places it takes at least {entrants}.", size=size, entrants=entrants
        )
    return t.plural(
        "To fill {size} places it takes at least {count} pair.",
        "To fill {size} places it takes at least {count} different pairs.",
        count,
        size=size,
    )


def departure_name(t: Texts, status: EntryStatus) -> str:
    """How an entry came to leave the tournament."""
    if status is EntryStatus.WITHDRAWN:
        return t.context("entry's status", "withdrawn")
    return t.context("entry's status", "struck off")


class ReportedPair(BaseModel):
    """A pair's players at one moment."""

    players: tuple[PersonId, ...]
    is_reentry: bool = False

    @classmethod
    def of(cls, state: TournamentState, entry: EntryId, match: Pairing | None = None) -> Self:
        """As it is now, or as it was in that match."""
        players = state.side_in(match, entry).players if match else state.players_of([entry])
        return cls(players=players, is_reentry=state.is_reentry(entry))


class ReportedMatch(BaseModel):
    """A match between two pairs as it stood at one moment, whatever happens to them later."""

    round: Round
    pairs: tuple[ReportedPair, ...]  # The winners first, if there are any.
    has_winner: bool = False
    margin: tuple[int, int] | None = None  # None for a forfeit. With no winner, it is a draw.
    table: int | None = None  # If it was played out.

    @classmethod
    def of(cls, state: TournamentState, pairing: Pairing) -> Self:
        entries = sorted(pairing.entries, key=lambda entry: entry != pairing.winner)
        margin, seated = state.margin(pairing, entries[0]), state.table_of(pairing)
        return cls(
            round=state.round_of(pairing),
            pairs=tuple(ReportedPair.of(state, entry, pairing) for entry in entries),
            has_winner=entries[0] == pairing.winner,
            margin=margin,
            table=seated.table if seated and margin else None,
        )


class TournamentText(TournamentView):
    """A tournament's view, with the lines and buttons that only the chat has."""

    def pair_label(self, entry: EntryId, match: Pairing | None = None) -> str:
        return self.label(ReportedPair.of(self.state, entry, match))

    def label(self, pair: ReportedPair) -> str:
        """The pair's names, with a sign if it is a re-entry."""
        return self.names(pair.players) + " ↻" * pair.is_reentry

    def against(self, sides: Iterable[str]) -> str:
        return f" {self.t('vs')} ".join(sides)

    def versus(self, pairing: Pairing) -> str:
        """Both entries, with no score."""
        return self.against(map(self.pair, pairing.entries))

    def invitee(self, invitation: Invitation) -> str:
        if invitation.invitee_id is None:
            return f"@{invitation.username}"
        return self.name(invitation.invitee_id)

    def final_outcome(self, pair: ReportedPair | None) -> str:
        if pair is None:
            return self.t("Nobody won the final.")
        title = self.t.plural("Champion", "Champions", len(pair.players))
        return f"🏆 {bold(f'{title}: {self.label(pair)}')}"

    def own_formats(self) -> list[str]:
        competition = self.state.competition
        return [
            f"{self.round(to_final)}: {format_name(self.t, match)}"
            for to_final, match in sorted(competition.settings.round_formats.items())[::-1]
            if to_final < competition.knock_out_rounds
        ]

    def winning_team(self) -> str | None:
        """Once it is finished, if it had teams."""
        competition = self.state.competition
        if not (competition.is_finished and competition.team_table):
            return None
        return self.t("🚩 Winning team: {team}", team=bold(self.team(competition.team_table[0].id)))

    def fewest(self) -> str:
        """The entrants that it takes to play."""
        return entrants_count(self.t, self.entry_size, self.state.competition.kind.sizes[0])

    def money(self, hundredths: int) -> str:
        amount, currency = self.t.amount(hundredths), self.state.tournament.currency
        return currency + amount if currency in ("£", "$") else f"{amount}\u00a0{currency}"

    def notice(self) -> str | None:
        """The organiser's own words, line by line."""
        typed = self.state.tournament.notice
        kept = "\n".join(filter(None, (clean(line, len(typed)) for line in typed.splitlines())))
        return f"📌 {kept}" if kept else None

    def entrants_label(self) -> str:
        t = self.t
        return {1: t("👥 Players"), 2: t("👥 Pairs"), 3: t("👥 Trios")}[self.entry_size]

    def gap(self, pairing: Pairing, side: int) -> str:
        """What stands for a side that has no pair."""
        t = self.t
        if pairing.sides[side] is Gap.BYE:
            return t.context("a round without a match", "bye")
        is_free = pairing.bout.sources[side].origin is Origin.OPEN
        return t("free place") if is_free else t("to be decided")

    def score(self, pairing: Pairing) -> tuple[int, int] | None:
        """In the order of the pairing's sides."""
        if pairing.is_decided:
            sides = (self.state.side_in(pairing, entry) for entry in pairing.entries)
            totals = [side.score for side in sides if side.score is not None]
            return (totals[0], totals[1]) if totals else None
        table = self.state.table_of(pairing)
        if table is None or pairing.is_walkover:
            return None
        first, second = map(table.score_of, pairing.entries)
        return first, second

    def match(self, pairing: Pairing) -> str:
        """Both sides, with the score so far and the winner ticked."""
        if pairing.entries and Gap.BYE in pairing.sides and not any(pairing.bout.forfeits):
            return self._bye(pairing)
        sides = []
        for n, side in enumerate(pairing.sides):
            if isinstance(side, Gap):
                sides.append(italic(self.gap(pairing, n)))
            elif side == pairing.winner:
                sides.append(bold(f"✓ {self.pair_label(side, pairing)}"))
            else:
                sides.append(self.pair_label(side, pairing) + " 🏳" * pairing.bout.forfeits[n])
        totals = self.score(pairing)
        return f"{sides[0]}  {score(totals) if totals else self.t('vs')}  {sides[1]}"

    def _bye(self, pairing: Pairing) -> str:
        t, pair = self.t, self.pair_label(pairing.entries[0], pairing)
        bracket = self.state.competition.bracket
        if not (bracket and pairing.id in bracket.pairings):
            return t.plural("{pair} has a bye", "{pair} have a bye", self.entry_size, pair=pair)
        pair = bold(f"✓ {pair}")
        if pairing.next is None:  # There is no round to go through to.
            return dotted(pair, t("unopposed"))
        return t.plural(
            "{pair} goes through on a bye", "{pair} go through on a bye", self.entry_size, pair=pair
        )

    def match_with_round(self, pairing: Pairing) -> str:
        return f"{self.round_of(pairing)}: {self.match(pairing)}"

    def margin(self, margin: tuple[int, int] | None) -> str:
        return score(margin) if margin else self.t("by forfeit")

    def result(self, pairing: Pairing) -> str:
        """Who beat whom, in a decided match between two pairs."""
        return self.reported(ReportedMatch.of(self.state, pairing))

    def reported(self, match: ReportedMatch) -> str:
        t, (first, second) = self.t, (self.names(pair.players) for pair in match.pairs)
        if match.has_winner:
            outcome = t.plural(
                "{winners} beat {losers} {margin}",
                "{winners} beat {losers} {margin}",
                len(match.pairs[0].players),
                winners=bold(first),
                losers=second,
                margin=self.margin(match.margin),
            )
        elif match.margin:
            outcome = t(
                "{first} drew with {second} {margin}",
                first=first,
                second=second,
                margin=self.margin(match.margin),
            )
        else:
            outcome = f"{first}, {second}: {t('both forfeit')}"
        return f"{round_name(t, match.round)}: {outcome}"

    def champions(self) -> str:
        entry = self.state.competition.champion
        return self.final_outcome(None if entry is None else ReportedPair.of(self.state, entry))

    def podium(self) -> list[str]:
        _, second, third = self.state.medallists()
        return [
            self.champions(),
            *(
                f"{medal} {self.names(players)}" + " ↻" * self.state.is_reentry(entry)
                for medal, step in (("🥈", second), ("🥉", third))
                for entry, players in step.items()
            ),
            *filter(None, [self.winning_team()]),
        ]

    def could_reenter(self) -> str | None:
        names = at_most(self.t, _MOST_NAMES, [self.name(p) for p in self.state.could_reenter()])
        return self.t("Could enter again: {names}.", names=", ".join(names)) if names else None

    def next_opponent(self) -> str | None:
        if not (opponent := self.state.next_opponent):
            return None
        pair = self.pair(opponent.entry.id)
        if self.entry_size != 2:
            return self.t("Whoever enters next plays {pair} at once.", pair=pair)
        return self.t("The next pair to enter plays {pair} at once.", pair=pair)

    def wanted(self, wanted: Wanted) -> list[str]:
        """Whom a match is waiting for."""
        t, (not_ready, elsewhere) = self.t, (", ".join(map(self.name, some)) for some in wanted)
        found = [t("✋ Not ready yet: {names}.", names=not_ready)] if not_ready else []
        if elsewhere:
            found.append(t("⏳ At another tournament's table: {names}.", names=elsewhere))
        return found

    def still_to_play(self, entry: EntryId, but: Pairing | None = None) -> list[str]:
        """The opponents who are known, in the order of the rounds."""
        matches = (p for p in self.state.competition.matches_of(entry) if not p.is_decided)
        return [self.pair(e) for p in matches if p != but for e in p.entries if e != entry]

    def bracket_button(self) -> Button:
        """It leads to the standings where those say more."""
        competition = self.state.competition
        if competition.is_drawn and not competition.bracket:
            return button(self.t("📊 Standings"), ShowStandings(tournament=self.state.id))
        if not competition.bracket:
            return button(self.t("📊 Entries"), ShowBracket(tournament=self.state.id))
        return button(self.t("📊 Bracket"), ShowBracket(tournament=self.state.id))

    def register_button(self, style: Style | None = None) -> Button:
        return button(self.t("✍️ Register"), Register(tournament=self.state.id), style)

    def reenter_button(self, style: Style | None = None) -> Button:
        return button(self.t("↻ Re-enter"), Reenter(tournament=self.state.id), style)

    def any_partner_button(self) -> Button:
        return button(self.t("🎲 Any partner"), Register(tournament=self.state.id, anyone=True))

    def new_partner_button(self) -> Button:
        return button(self.t("🔀 New partner"), Register(tournament=self.state.id))

    def partner_button(self, person_id: int) -> Button:
        invite = Invite(tournament=self.state.id, partner=person_id)
        return button(self.t("🤝 With {name}", name=self.name(person_id)), invite)

    def reply_buttons(self, inviter: int, *, named: bool = False) -> list[Button]:
        """Yes and no to an invitation. `named` tells it apart from others in the same message."""
        label = f"✅ {self.name(inviter)}" if named else self.t("✅ Accept")
        yes = Reply(tournament=self.state.id, inviter=inviter, accepts=True)
        return [button(label, yes, "success"), button(self.t("No, thanks"), yes.but(accepts=False))]

"""The names, lines and buttons that a tournament's messages have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from pydantic import BaseModel

from bot.chat.tournaments.buttons import (
    CheckIn,
    Invite,
    Reenter,
    Register,
    Reply,
    ShowBracket,
    ShowStandings,
)
from bot.chat.ui.buttons import Button, Style, button
from bot.chat.ui.notice import Words, say_plural
from bot.chat.ui.screen import PersonId
from bot.services.tournaments import door
from bot.services.tournaments.guests import LONGEST_NAME
from bot.services.tournaments.seating import Wanted
from bot.texts import Texts
from bot.texts.markup import bold, dotted, figure, italic, score
from bot.texts.names import clean
from bot.texts.tables import group_title
from bot.texts.terms import and_more, entrants_count, format_name, round_name
from bot.views.match import MatchView, SideView
from bot.views.tournament import TournamentView, title_of
from engine.tournament import EntryId, Round, Settings
from engine.tournament.estimate import fewest_entrants
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.tournaments import Tournament

_MOST_NAMES = 10


def private_heading(t: Texts, tournament: Tournament) -> str:
    return dotted(f"🏆 {bold(title_of(t, tournament))}", group_title(t, tournament.group))


def at_most(t: Texts, count: int, items: Sequence[str]) -> list[str]:
    """Returns the first items, and a count of the rest. A rest of one takes no more room."""
    rest = len(items) - count
    return [*items[:count], *filter(None, [and_more(t, rest)])] if rest > 1 else list(items)


def say_and_more(count: int) -> list[Words]:
    return [say_plural("… and {count} more", "… and {count} more", count)] if count > 0 else []


def typed_names(names: Iterable[str]) -> str:
    """Returns the names on a line of a list, of people who have not been entered."""
    return " & ".join(clean(name, LONGEST_NAME) for name in names)


def pairs_needed(t: Texts, settings: Settings) -> str | None:
    """Returns a line on how many entrants it takes to fill the places, if there is re-entry."""
    if "max_reentries" not in settings.kind.options:
        return None
    count, size = fewest_entrants(settings), settings.size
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
    """Returns the word for how an entry came to leave the tournament."""
    if status is EntryStatus.LEFT_OUT:
        return t.context("entry's status", "absent")
    if status is EntryStatus.WITHDRAWN:
        return t.context("entry's status", "withdrawn")
    return t.context("entry's status", "struck off")


class SideSnapshot(BaseModel):
    """A side's players at one moment."""

    players: tuple[PersonId, ...]
    is_reentry: bool = False

    def named(self, view: TournamentView) -> SideView:
        names = tuple(map(view.bare_name, self.players))
        return SideView(view.names(self.players), names, self.players, is_reentry=self.is_reentry)


class MatchSnapshot(BaseModel):
    """A match as news stores it: as it stood at one moment, and with ids in place of names."""

    round: Round
    pairs: tuple[SideSnapshot, ...]  # The winners first, if there are any.
    has_winner: bool = False
    margin: tuple[int, ...] | None = None  # None for a forfeit. With no winner, it is a draw.
    table: int | None = None  # If it was played out.

    @classmethod
    def of(cls, match: MatchView) -> Self:
        sides = sorted(match.sides, key=lambda side: (not side.won, -(side.score or 0)))
        margin = replace(match, sides=tuple(sides)).margin(sides[0])
        return cls(
            round=match.round,
            pairs=tuple(SideSnapshot(players=s.players, is_reentry=s.is_reentry) for s in sides),
            has_winner=sides[0].won,
            margin=margin or None,
            table=match.table_id if margin else None,
        )


def _marked(side: SideView) -> str:
    if side.is_empty:
        return italic(side.name)
    return bold(f"✓ {side.label}") if side.won else side.label + " 🏳" * side.forfeits


class TournamentText(TournamentView):
    """A tournament's view, with the lines and buttons that only the chat has."""

    def pair_label(self, entry: EntryId) -> str:
        return self.in_full(self.side(entry))

    def against(self, sides: Iterable[str]) -> str:
        first, *others = sides
        return (", " if others[1:] else f" {self.t('vs')} ").join((first, *others))

    def scored(self, sides: Sequence[str], totals: Sequence[int]) -> str:
        """Returns two sides with the score between them, or more with a total after each."""
        if len(sides) == 2:
            return f" {bold(score(totals))} ".join(sides)
        return ", ".join(f"{s}\u00a0{bold(figure(n))}" for s, n in zip(sides, totals, strict=True))

    def versus(self, match: MatchView) -> str:
        """Returns the sides' names, with no score."""
        return self.against(side.name for side in match.sides)

    def own_formats(self) -> list[str]:
        competition = self.state.competition
        return [
            f"{self.round(to_final)}: {format_name(self.t, match)}"
            for to_final, match in sorted(competition.settings.round_formats.items())[::-1]
            if to_final < competition.knock_out_rounds
        ]

    def fewest(self) -> str:
        """Returns the fewest entrants that can play this tournament, in words."""
        return entrants_count(self.t, self.entry_size, self.state.competition.kind.sizes[0])

    def here_count(self) -> str:
        everyone, missing = len(door.expected(self.state)), len(door.absent(self.state))
        return self.t("🙋 Here: {count} of {all}", count=everyone - missing, all=everyone)

    def here_button(self) -> Button:
        return button(self.t("🙋 I'm here"), CheckIn(tournament=self.state.id), "success")

    def money(self, hundredths: int, currency: str | None = None) -> str:
        amount = self.t.amount(hundredths)
        currency = currency or self.state.tournament.settings.currency
        return currency + amount if currency in ("£", "$") else f"{amount}\u00a0{currency}"

    def notice(self) -> str | None:
        """Returns the organiser's own words, line by line."""
        typed = self.state.tournament.settings.notice
        kept = "\n".join(filter(None, (clean(line, len(typed)) for line in typed.splitlines())))
        return f"📌 {kept}" if kept else None

    def entrants_label(self) -> str:
        t = self.t
        return {1: t("👥 Players"), 2: t("👥 Pairs"), 3: t("👥 Trios")}[self.entry_size]

    def line(self, match: MatchView) -> str:
        """Returns the sides, with the score so far and the winner ticked."""
        if match.is_bye:
            return self._bye(match)
        if match.sides[2:]:
            sides = [*map(_marked, match.sides)]
            return self.scored(sides, match.scores) if match.scores else self.against(sides)
        between = score(match.scores) or self.t("vs")
        return f"  {between}  ".join(map(_marked, match.sides))

    def _bye(self, match: MatchView) -> str:
        t, pair = self.t, next(side.label for side in match.sides if not side.is_empty)
        if self.state.competition.kind.is_for_individuals:
            return t("{name} sits out", name=pair)
        if not match.is_knock_out:
            return t.plural("{pair} has a bye", "{pair} have a bye", self.entry_size, pair=pair)
        pair = bold(f"✓ {pair}")
        if match.next is None:  # There is no round to go through to.
            return dotted(pair, t("unopposed"))
        return t.plural(
            "{pair} goes through on a bye", "{pair} go through on a bye", self.entry_size, pair=pair
        )

    def line_with_round(self, match: MatchView) -> str:
        return f"{match.round_name}: {self.line(match)}"

    def margin(self, margin: tuple[int, ...] | None) -> str:
        return score(margin) if margin else self.t("by forfeit")

    def result(self, match: MatchSnapshot) -> str:
        """Returns who beat whom, in a decided match."""
        t, names = self.t, [self.names(pair.players) for pair in match.pairs]
        first, second, *others = names
        if others and match.margin:
            outcome = self.scored(names, match.margin)
        elif others:
            outcome = dotted(self.against(names), self.margin(None))
        elif match.has_winner:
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
        """Returns whom a match is waiting for."""
        t, (not_ready, elsewhere) = self.t, (", ".join(map(self.name, some)) for some in wanted)
        found = [t("✋ Not ready yet: {names}.", names=not_ready)] if not_ready else []
        if elsewhere:
            found.append(t("⏳ At another tournament's table: {names}.", names=elsewhere))
        return found

    def bracket_button(self) -> Button:
        """Returns the button to the bracket, or to the standings where those say more."""
        competition = self.state.competition
        has_tree = competition.is_at_knock_out and not competition.kind.is_for_individuals
        if competition.is_drawn and not has_tree:
            return button(self.t("📊 Standings"), ShowStandings(tournament=self.state.id))
        if not competition.is_at_knock_out:
            return button(self.t("📊 Entries"), ShowBracket(tournament=self.state.id))
        return button(self.t("📊 Bracket"), ShowBracket(tournament=self.state.id))

    def matches_button(self) -> Button:
        t, is_at_knock_out = self.t, self.state.competition.is_at_knock_out
        label = t("📊 Bracket") if is_at_knock_out else t("🃏 Matches")
        return button(label, ShowBracket(tournament=self.state.id))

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

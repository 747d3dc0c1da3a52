"""Who won a tournament."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.texts import Texts
from bot.texts.markup import bold, dotted
from bot.texts.tables import group_title
from bot.views.match import MatchView, SideView
from bot.views.tournament import TournamentView
from engine.tournament import Role


@dataclass(frozen=True, slots=True)
class PodiumView:
    """The podium has the first three places. Someone in two entries stands on the higher."""

    title: str
    subtitle: str
    steps: tuple[tuple[SideView, ...], ...]


def podium_view(view: TournamentView) -> PodiumView:
    t, state = view.t, view.state
    subtitle = dotted(view.title, group_title(t, state.tournament.group))
    if state.competition.team_wins:
        teams = map(view.team, state.competition.team_podium)
        steps = tuple((SideView(name, (name,)),) for name in teams)
        return PodiumView(t("Winning team"), subtitle, steps)
    return PodiumView(t.plural("Champion", "Champions", view.entry_size), subtitle, _steps(view))


def _steps(view: TournamentView) -> tuple[tuple[SideView, ...], ...]:
    """Returns the entries on each step. One that has a name stands under that alone."""

    def medallist(entry: int, players: tuple[int, ...]) -> SideView:
        side = view.side(entry, players)
        return replace(side, names=(side.name,)) if entry in view.entry_names else side

    return tuple(tuple(map(medallist, step, step.values())) for step in view.state.medallists())


def podium_lines(view: TournamentView) -> list[str]:
    found = [champions_line(view), *_medals(view, "🥈🥉", podium_view(view).steps[1:])]
    if view.state.competition.team_wins and view.state.competition.champion:
        return [*found, view.t("The best entries:"), *_medals(view, "🥇🥈🥉", _steps(view))]
    return [*found, *filter(None, [winning_team_line(view)])]


def _medals(view: TournamentView, medals: str, steps: Iterable[Iterable[SideView]]) -> list[str]:
    sides = ((medal, side) for medal, step in zip(medals, steps, strict=False) for side in step)
    return [f"{medal} {view.in_full(side)}" for medal, side in sides]


def champions_line(view: TournamentView) -> str:
    """Names whoever has won the tournament: an entry, or a team."""
    competition = view.state.competition
    if competition.team_wins and competition.team_podium:
        return _team_line(view)
    if (entry := competition.champion) is None:
        no_play = view.t("No match was played, so nobody has won.")
        return final_outcome(view.t, None) if competition.bracket else no_play
    side = view.side(entry)
    return final_outcome(view.t, replace(side, name=view.in_full(side), is_reentry=False))


def final_outcome(t: Texts, winner: SideView | None) -> str:
    if winner is None:
        return t("Nobody won the final.")
    title = t.plural("Champion", "Champions", len(winner.players))
    return f"🏆 {bold(f'{title}: {winner.label}')}"


def winning_team_line(view: TournamentView) -> str | None:
    """Names the best team of a finished tournament that an entry has won."""
    competition = view.state.competition
    return _team_line(view) if competition.team_podium and not competition.team_wins else None


def _team_line(view: TournamentView) -> str:
    team = view.team(view.state.competition.team_podium[0])
    return view.t("🚩 Winning team: {team}", team=bold(team))


def medal_matches(view: TournamentView) -> list[MatchView]:
    """Returns the final and the match for third place, where they had both their sides."""
    matches = view.state.competition.matches.values()
    last = (view.match(match.id) for match in matches if match.role is not Role.ROUND)
    return [match for match in last if match.is_full]

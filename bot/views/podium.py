"""Who won a tournament."""

from dataclasses import dataclass

from bot.texts import Texts
from bot.texts.markup import bold, dotted
from bot.texts.tables import group_title
from bot.views.match import MatchView, SideView
from bot.views.tournament import TournamentView
from engine.tournament import Role


@dataclass(frozen=True, slots=True)
class PodiumView:
    """Those in first, second and third place. Someone in two entries stands only on the higher."""

    title: str
    subtitle: str
    steps: tuple[tuple[SideView, ...], ...]


def podium_view(view: TournamentView) -> PodiumView:
    t, state = view.t, view.state
    return PodiumView(
        t.plural("Champion", "Champions", view.entry_size),
        dotted(view.title, group_title(t, state.tournament.group)),
        tuple(tuple(map(view.side, step, step.values())) for step in state.medallists()),
    )


def podium_lines(view: TournamentView) -> list[str]:
    _, second, third = podium_view(view).steps
    return [
        champions_line(view),
        *(f"🥈 {side.label}" for side in second),
        *(f"🥉 {side.label}" for side in third),
        *filter(None, [winning_team_line(view)]),
    ]


def champions_line(view: TournamentView) -> str:
    entry = view.state.competition.champion
    return final_outcome(view.t, None if entry is None else view.side(entry))


def final_outcome(t: Texts, winner: SideView | None) -> str:
    if winner is None:
        return t("Nobody won the final.")
    title = t.plural("Champion", "Champions", len(winner.players))
    return f"🏆 {bold(f'{title}: {winner.label}')}"


def winning_team_line(view: TournamentView) -> str | None:
    """None unless the tournament is finished, and had teams."""
    competition = view.state.competition
    if not (competition.is_finished and competition.team_standings):
        return None
    return view.t("🚩 Winning team: {team}", team=bold(view.team(competition.team_standings[0].id)))


def medal_matches(view: TournamentView) -> list[MatchView]:
    """The final and the match for third place, where they had both their sides."""
    matches = view.state.competition.matches.values()
    last = (view.match(match.id) for match in matches if match.role is not Role.ROUND)
    return [match for match in last if match.is_full]

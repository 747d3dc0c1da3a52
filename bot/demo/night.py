"""A whole tournament for one visitor, among computer pairs."""

from functools import partial

from bot.app import App
from bot.services.people.profiles import ChatProfile, Profile, meet, meet_group
from bot.services.tournaments import entering, lifecycle
from bot.services.tournaments.lifecycle import computer_pair
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.match import Format
from engine.tournament import Activity, Competition, Kind, Settings

SIZE = 8
_RIVALS = {Kind.FIXED: SIZE - 1, Kind.REENTRY: 4}
_STEP_SECONDS = 1.0
_KEPT_PLACES = 2  # For the visitor's re-entry, and its opponents.
_PATIENCE_SECONDS = 45  # How long they are kept once the visitor is out.


async def start_night(app: App, visitor: Profile, chat: ChatProfile, kind: Kind) -> None:
    """Opens a tournament that the visitor organises and plays, in place of any in the group."""
    tournament_id = await app.runner.run(partial(_open, visitor, chat, kind))
    app.tasks.spawn(_Rivals(app, tournament_id, visitor.id).run())


async def _open(visitor: Profile, chat: ChatProfile, kind: Kind, work: Work) -> int:
    person = await meet(work, visitor, in_private=True)
    group = await meet_group(work, chat)
    for old in await work.tx.tournaments.live_in(group.id):
        await lifecycle.cancel(work, await TournamentState.of(work.tx, old))
    competition = Competition.open(Settings(kind, SIZE, Format(1)))
    tournament = await lifecycle.open_tournament(work, person, group, None, competition)
    partner, _ = computer_pair(0)
    await entering.invite(work, await TournamentState.of(work.tx, tournament), person, partner)
    return tournament.id


class _Rivals:
    """Computer pairs, which enter one by one, and again when they lose."""

    def __init__(self, app: App, tournament_id: int, visitor_id: int) -> None:
        self._runner = app.runner
        self._tournament_id = tournament_id
        self._visitor_id = visitor_id
        self._seen_in_at = app.runner.clock.now()

    async def run(self) -> None:
        while await self._runner.run(self._step):
            await self._runner.clock.sleep(_STEP_SECONDS)

    async def _step(self, work: Work) -> bool:
        state = await TournamentState.load(work.tx, self._tournament_id)
        if not state.tournament.takes_entries:
            return False
        pairs = map(computer_pair, range(1, _RIVALS[state.competition.kind] + 1))
        free = [pair for pair in pairs if not state.why_not(*pair)]
        if not self._keeps_places(state, work.now) and free:
            pair = min(free, key=lambda pair: state.competition.entry_counts[pair[0]])
            await entering.admit(work, state, pair, self._visitor_id)
        return True

    def _keeps_places(self, state: TournamentState, now: float) -> bool:
        """Returns whether the last places are kept for the visitor, whom computers would outrun."""
        own = state.competition.live_players.get(self._visitor_id)
        if own:
            self._seen_in_at = now
        if not state.competition.allows_reentry or state.competition.places_left > _KEPT_PLACES:
            return False
        if own is None:
            return state.is_free(self._visitor_id) and now < self._seen_in_at + _PATIENCE_SECONDS
        wait = state.competition.waiting_for(own.entry.id)
        return own.activity is Activity.PLAYING or not (wait and wait.entries)

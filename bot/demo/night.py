"""A whole tournament for one visitor, among computer pairs."""

from functools import partial

from bot.app import App
from bot.intake.events import Chat, User
from bot.screens.tournament.sheet import Sheet
from bot.services import chats
from bot.services.tournament import entering, lifecycle
from bot.services.tournament.lifecycle import computer_pair
from bot.services.work import Work
from engine.bracket import Kind, Stage, open_bracket, waiting_for

_SIZE = 8
_RIVALS = {Kind.FIXED: _SIZE - 1, Kind.REENTRY: 4}
_STEP_SECONDS = 1.0
_KEPT_PLACES = 2  # For the visitor's re-entry, and its opponents.
_PATIENCE_SECONDS = 45  # How long they are kept once the visitor is out.


async def start_night(app: App, visitor: User, chat: Chat, kind: Kind) -> None:
    """The visitor is its organiser too. It replaces any tournament that the group has going."""
    tournament_id = await app.runner.run(partial(_open, visitor, chat, kind))
    app.tasks.spawn(_Rivals(app, tournament_id, visitor.id).run())


async def _open(visitor: User, chat: Chat, kind: Kind, work: Work) -> int:
    person = await chats.meet(work, visitor, in_private=True)
    group = await chats.meet_group(work, chat)
    if (old := await work.tx.tournaments.latest_in(group.id)) and old.is_live:
        await lifecycle.cancel(work, await Sheet.of(work.tx, old))
    bracket = open_bracket(kind, _SIZE)
    tournament = await lifecycle.open_tournament(work, person, group, None, bracket, target=1)
    partner, _ = computer_pair(0)
    await entering.invite(work, await Sheet.of(work.tx, tournament), person, partner)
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
        sheet = await Sheet.load(work.tx, self._tournament_id)
        if not sheet.tournament.takes_entries:
            return False
        pairs = map(computer_pair, range(1, _RIVALS[sheet.bracket.kind] + 1))
        free = [pair for pair in pairs if not sheet.obstacle(*pair)]
        if not self._keeps_places(sheet, work.now) and free:
            pair = min(free, key=lambda pair: sheet.bracket.entry_counts[pair[0]])
            await entering.admit(work, sheet, pair, self._visitor_id)
        return True

    def _keeps_places(self, sheet: Sheet, now: float) -> bool:
        """Computer pairs play so fast that they would leave the visitor none."""
        own = sheet.bracket.live_players.get(self._visitor_id)
        if own:
            self._seen_in_at = now
        if sheet.bracket.kind is Kind.FIXED or sheet.bracket.places_left > _KEPT_PLACES:
            return False
        if own is None:
            return sheet.is_free(self._visitor_id) and now < self._seen_in_at + _PATIENCE_SECONDS
        wait = waiting_for(sheet.bracket, own.entry.id)
        return own.stage is Stage.PLAYING or not (wait and wait.entries)

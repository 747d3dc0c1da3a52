"""Computer players who pair up with whoever asks for any partner, in the group's tournaments."""

from functools import partial
from itertools import chain, count

from bot.app import App
from bot.demo.night import SIZE
from bot.services.tournaments import entering
from bot.services.tournaments.lifecycle import computer_pair
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import PlayerId

_STEP_SECONDS = 1.0
_WAIT_SECONDS = 3.0  # In which the visitor reads that a partner is being looked for.


async def offer_partners(app: App, chat_id: int) -> None:
    while True:
        await app.runner.run(partial(_pair_up, chat_id))
        await app.runner.clock.sleep(_STEP_SECONDS)


async def _pair_up(chat_id: int, work: Work) -> None:
    group = await work.tx.groups.in_chat(chat_id)
    for tournament in await work.tx.tournaments.live_in(group.id) if group else ():
        if tournament.cards or not tournament.takes_entries:
            continue
        state = await TournamentState.of(work.tx, tournament)
        for asked in state.invitations.values():
            is_due = asked.is_open and asked.anyone and work.now >= asked.made_at + _WAIT_SECONDS
            if is_due and not state.why_not(asked.inviter_id, computer := _newcomer(state)):
                await entering.invite(work, state, state.people[asked.inviter_id], computer)
                break


def _newcomer(state: TournamentState) -> PlayerId:
    """Returns a computer player who has not entered, and is not one of a night's rivals."""
    players = chain(computer_pair(0), count(computer_pair(SIZE)[0]))
    return next(player for player in players if player not in state.competition.entry_counts)

"""One run of the monkey, from pressing Start to an admin's ending everything."""

import traceback
from collections import Counter
from dataclasses import dataclass

from tests.monkey import pages  # noqa: F401  It adds its moves.
from tests.monkey.monkey import new_monkey
from tests.monkey.moves import MOVES, end_everything

_ENDINGS = """
    SELECT CASE WHEN tournament_id THEN 'tournament' WHEN group_id THEN 'casual'
        WHEN link_token NOT NULL THEN 'friends' ELSE 'solo' END
        || ' table ' || ending FROM tables WHERE ending IS NOT NULL
    UNION ALL SELECT (settings ->> 'kind') || ' tournament ' || phase FROM tournaments
    UNION ALL SELECT 'final ' || ending FROM tables WHERE ending > '' AND
        json_extract(round, '$.to_final') = 0"""


@dataclass
class Outcome:
    steps: int
    faults: dict[str, str]  # A report of the first of each kind.
    offered: set[str]
    tapped: Counter[str]
    endings: Counter[str]
    organiser_actions: Counter[str]  # What organisers did with effect.


async def run(folder, seed, steps, *, transcript=None, past_faults=False):
    async with new_monkey(folder, seed, transcript) as monkey:
        try:
            await _go_wild(monkey, steps, past_faults)
        except Exception:
            monkey.fault("the run broke off", traceback.format_exc())
        endings = Counter(monkey.column(_ENDINGS))
        organiser_actions = Counter(
            monkey.column(
                "SELECT coalesce(detail ->> '$.setting.name', action) FROM organiser_actions"
            )
        )
        return Outcome(
            monkey.steps, monkey.faults, monkey.offered, monkey.tapped, endings, organiser_actions
        )


async def _go_wild(monkey, steps, past_faults):
    for person in monkey.people[:-2]:
        await monkey.say(person, person.chat, "/start")
    # Each seed has its own habits, so that what is rare in one run is common in another.
    weights = [weight * monkey.random.choice((0.5, 1, 1, 2)) for weight in MOVES.values()]
    while monkey.steps < steps:
        (move,) = monkey.random.choices(list(MOVES), weights)
        await move(monkey)
        if monkey.faults and not past_faults:
            return
    await end_everything(monkey)

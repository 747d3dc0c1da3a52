"""Finds the operations whose CPU grows faster than their job, from the small club to the large."""

from engine.tournament import Kind

SLACK = 2  # For a busy machine, and for sorting.
NOISE = 0.003  # Seconds.

# A job is the same in both clubs, unless its scene or its operation is named here.
_GROWING_SCENES = {
    *Kind,  # The whole club plays.
    *("organising_reentry", "organising_swiss", "registering", "on_phones", "correction"),
    "lists",  # Each name is looked for among all the regulars.
    "erasure",  # Of someone who played a fifth of all matches.
}
_GROWING_OPERATIONS = {
    *("screen stats", "screen season", "deadline season_winners"),  # They rank the whole club.
    *("screen panel", "deadline past_evenings"),  # They may meet an evening that everyone played.
}


def too_steep(small, large, times):
    """Yields each such operation, with its scene and its slowest run there in either club.

    The large club is so many `times` the small one.
    """
    for name in sorted(small.costs.keys() & large.costs.keys()):
        few, many = small.costs[name].runs, large.costs[name].runs
        for scene in sorted(few.keys() & many.keys()):
            job = times if scene in _GROWING_SCENES or name in _GROWING_OPERATIONS else 1
            if max(many[scene]) > SLACK * job * max(few[scene]) + NOISE:
                yield name, scene, max(few[scene]), max(many[scene])

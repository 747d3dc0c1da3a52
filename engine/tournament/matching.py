"""The cheapest way to put everyone into twos."""

from collections.abc import Sequence
from operator import itemgetter


def cheapest_pairs(
    count: int, costs: Sequence[tuple[int, int, int]]
) -> list[tuple[int, int]] | None:
    """Returns pairs of indexes below `count`, sorted, or None if some would be left out.

    `costs` has a `(first, second, cost)` for each two that may meet.
    """
    import rustworkx  # Only some kinds of tournament need it.

    top = 1 + max(map(itemgetter(2), costs), default=0)
    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.extend_from_weighted_edge_list(costs)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=top.__sub__)
    return sorted((min(pair), max(pair)) for pair in pairs) if 2 * len(pairs) == count else None

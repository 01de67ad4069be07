"""What both systems pair: the players of a round, their colours, and the cheapest matching."""

from collections.abc import Mapping
from typing import NamedTuple

BLACK, WHITE = 1, -1


class Competitor(NamedTuple):
    id: int
    half_points: int = 0
    rank: int = 1
    colours: tuple[int, ...] = ()  # The colours that they have had, in order.
    met: frozenset[int] = frozenset()
    byes: int = 0
    missed_last: bool = False  # They were not in the last round.


class RoundPairings(NamedTuple):
    boards: tuple[tuple[int, int], ...]  # Black comes first.
    byes: tuple[int, ...] = ()


class ColourCost(NamedTuple):
    """The cost of giving a player a colour, with the worst fault first."""

    beyond_two: int  # How far it takes them past two from even.
    is_third_in_a_row: bool
    imbalance: int

    @staticmethod
    def of(player: Competitor, colour: int) -> "ColourCost":
        balance = abs(sum(player.colours) + colour)
        repeats = player.colours[-1:] == (colour,)
        return ColourCost(
            max(balance - 2, 0), player.colours[-2:] == (colour, colour), 2 * balance + repeats
        )


def cheapest_matching(size: int, costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """Return the cheapest of the largest matchings. `costs` has the pairs that may meet."""
    import rustworkx  # A site that holds no tournament is spared its memory.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)

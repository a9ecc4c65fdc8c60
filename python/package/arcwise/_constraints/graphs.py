"""Routes, and parts of a graph that hang together.

Nodes count from 0. An arc is its tail, its head, and the condition on which it is used.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._errors import ModelError
from .._expressions import Constraint, Operand
from .._expressions.arguments import integers
from .._numbers import integer
from .native import Global, Many, One, Truths

Arcs = Iterable[tuple[int, int, Any]]


def _arcs(arcs: Arcs) -> tuple[list[tuple[int, int]], Truths]:
    listed = [tuple(arc) for arc in arcs]
    if wrong := next((arc for arc in listed if len(arc) != 3), None):
        raise ModelError(f"{wrong!r:.60} is no arc; write (tail, head, used)")
    return [(integer(tail), integer(head)) for tail, head, _ in listed], Truths(used for _, _, used in listed)


def circuit(successors: Any, *, optional: bool = False) -> Constraint:
    """Following the successors is one round trip. With `optional`, it skips a node that is its own."""
    return Global("circuit", Many(successors), optional)


def arc_circuit(nodes: int, arcs: Arcs) -> Constraint:
    """The used arcs form one round trip through all `nodes`, but for those with a used arc to themselves."""
    return Global("arc_circuit", integer(nodes), *_arcs(arcs))


def routes(
    nodes: int,
    arcs: Arcs,
    *,
    depot: int = 0,
    demands: Iterable[int] | None = None,
    capacity: int | None = None,
) -> Constraint:
    """As `arc_circuit`, with any number of trips from `depot`. Each trip's `demands` fit `capacity`."""
    if (demands is None) != (capacity is None):
        raise ModelError("give both `demands` and `capacity`, or neither")
    loads = None if demands is None else (integers(demands), integer(capacity))
    return Global("routes", integer(nodes), *_arcs(arcs), integer(depot), loads)


def simple_path(nodes: int, arcs: Arcs, start: Operand, end: Operand) -> Constraint:
    """The used arcs form one path from `start` to `end`. It skips the nodes whose own loop is used."""
    return Global("simple_path", integer(nodes), *_arcs(arcs), One(start), One(end))


def connected(
    chosen: Any, edges: Iterable[tuple[int, int] | tuple[int, int, Any]] | None = None
) -> Constraint:
    """The nodes whose conditions are true are in one piece.

    An edge is two nodes, and perhaps the condition on which it is used. Without `edges`, `chosen` is a
    grid, whose cells touch at their sides.
    """
    if edges is None:
        chosen = [list(row) for row in chosen]
        cells = [(r, c) for r, row in enumerate(chosen) for c in range(len(row))]
        number = {cell: node for node, cell in enumerate(cells)}
        edges = [
            (number[r, c], number[to]) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if to in number
        ]
    listed: list[Any] = list(edges)
    if all(len(edge) == 2 for edge in listed):
        return Global("connected", Truths(chosen), [tuple(integers(edge)) for edge in listed])
    return Global("subgraph", Truths(chosen), *_arcs(listed))


def tree(chosen: Any, edges: Arcs) -> Constraint:
    """The chosen nodes and the used edges form a tree."""
    return Global("tree", Truths(chosen), *_arcs(edges))


def reachable(chosen: Any, arcs: Arcs, root: Operand, *, tree: bool = False) -> Constraint:
    """Used arcs lead from `root` to every chosen node, and with `tree` in just one way."""
    return Global("reachable", Truths(chosen), *_arcs(arcs), One(root), tree)

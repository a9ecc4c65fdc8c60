"""Cutting a model into subproblems that share no solution and miss none."""

from __future__ import annotations

from collections import deque

from .. import Condition, IntSet, IntVar, Model, Session

# For some variables' places, the least and the greatest value.
Cube = dict[int, tuple[int, int]]
# Reading every domain of a huge model for each cut would take longer than the cuts save.
_MOST_VARIABLES = 2000


def conditions(model: Model, cube: Cube) -> list[Condition]:
    """The subproblem, as conditions to assume."""
    variables = ((IntVar(model, place, None), *ends) for place, ends in cube.items())
    return [bound for var, low, high in variables for bound in (var >= low, var <= high)]


def _halves(values: IntSet) -> list[tuple[int, int]]:
    runs = values.ranges()
    low, high = runs[0][0], runs[-1][-1]
    return [(low, (low + high) // 2), ((low + high) // 2 + 1, high)]


def split(model: Model, pieces: int) -> list[Cube]:
    """Up to `pieces` subproblems, by halving the smallest domain of the oldest again and again."""
    # Cutting on a hidden variable would count a solution in several pieces.
    shown = (
        IntVar(model, place, None) for run in model._declared for place in run if place not in model._hidden
    )
    open_ones = (var for var in shown if len(var.domain()) > 1)
    variables = [var for var, _ in zip(open_ones, range(_MOST_VARIABLES), strict=False)]
    session, whole = Session(model), list[Cube]()
    cubes = deque[Cube]([{}])
    # Pieces that propagation refutes make room for others, but a hard proof is for the workers.
    for _ in range(8 * pieces):
        if not cubes or len(cubes) + len(whole) >= pieces:
            break
        cube = cubes.popleft()
        domains = session.propagate(variables, assume=conditions(model, cube))
        if domains is None:
            continue
        sizes = [(len(values), place) for place, values in enumerate(domains) if len(values) > 1]
        if sizes:
            _, place = min(sizes)
            cubes.extend({**cube, variables[place]._index: half} for half in _halves(domains[place]))
        else:
            whole.append(cube)
    return [*cubes, *whole]

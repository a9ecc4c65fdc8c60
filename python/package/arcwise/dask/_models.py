"""One hard model on many workers."""

from __future__ import annotations

import itertools
import time
from dataclasses import fields
from typing import Any, NamedTuple

import cloudpickle
from dask.delayed import delayed

from .. import Model, Result, Solution, Statistics
from ._cluster import Scheduler, connect
from ._splitting import Cube, conditions, split

# The work that a subproblem gets in the first round, about a tenth of a second, and its growth.
_FIRST_WORK, _GROWTH = 5_000_000, 4


def _each(scheduler: Any, job: Any, pickled: bytes, cubes: list[Cube], *arguments: Any) -> list[Any]:
    """What `job` gives for each cube. The model is a task, so that it outlives any worker."""
    shared = delayed(pickled)
    tasks = [delayed(job)(shared, list(cube.items()), *arguments) for cube in cubes]
    return list(scheduler.gather(scheduler.compute(tasks)))


def _count(pickled: bytes, cube: list[Any]) -> int:
    model: Model = cloudpickle.loads(pickled)
    return model.count(assume=conditions(model, dict(cube)))


def count_model(model: Model, *, scheduler: Scheduler = None, pieces: int = 256) -> int:
    """The number of solutions, as the sum over `pieces` subproblems. Allow 30 for each worker's thread."""
    pickled = cloudpickle.dumps(model)
    cubes = split(cloudpickle.loads(pickled), pieces)
    with connect(scheduler) as client:
        return sum(_each(client, _count, pickled, cubes))


class _Report(NamedTuple):
    """A search of one subproblem. Its costs and floor are of objectives to minimise."""

    costs: list[int] | None
    values: list[int]
    is_finished: bool
    floor: int | None
    statistics: Statistics


def _total(parts: list[Statistics]) -> Statistics:
    sums = {field.name: sum(getattr(part, field.name) for part in parts) for field in fields(Statistics)}
    return Statistics(**sums | {"peak_depth": max((part.peak_depth for part in parts), default=0)})


def _signs(model: Model) -> list[int]:
    return [-1 if maximizes else 1 for _, maximizes in model._objectives]


def _improve(
    pickled: bytes, cube: list[Any], ceiling: int | None, work: int, deadline: float | None, seed: int
) -> _Report:
    model: Model = cloudpickle.loads(pickled)
    signs = _signs(model)
    model.add(conditions(model, dict(cube)))
    if ceiling is not None:
        model.add(signs[0] * model._objectives[0][0] <= ceiling)
    timeout = None if deadline is None else max(0, deadline - time.time())
    result = model.solve(work=work, timeout=timeout, seed=seed)
    found, floor = result.solution, None if result.bound is None else signs[0] * result.bound
    costs = None if found is None else [sign * own for sign, own in zip(signs, found.objectives, strict=True)]
    return _Report(costs, found._values if found else [], not result.stopped, floor, result.statistics)


def solve_model(
    model: Model,
    *,
    scheduler: Scheduler = None,
    pieces: int = 64,
    timeout: float | None = None,
    seed: int = 0,
) -> Result:
    """As `Model.solve`, with the model cut into `pieces` subproblems.

    It works in rounds. In each, every open subproblem gets the same counted work to beat the best solution
    of the round before, and four times as much in the next. So the solution itself does not depend on the
    workers, unless `timeout` or Ctrl-C ends the search. Subproblems share no nogoods.
    """
    start, pickled, signs = time.perf_counter(), cloudpickle.dumps(model), _signs(model)
    deadline = None if timeout is None else time.time() + timeout
    cubes, reports, stopped = split(cloudpickle.loads(pickled), pieces), list[_Report](), None
    best: _Report | None = None
    floors: list[int | None] = [None] * len(cubes)
    with connect(scheduler) as client:
        for turn in itertools.count():
            if not cubes or (best and not signs):
                break
            if deadline is not None and time.time() >= deadline:
                stopped = "timeout"
                break
            # A tie in the first of several objectives may still be an improvement.
            ceiling = best.costs[0] - (len(signs) == 1) if best and best.costs else None
            try:
                latest = _each(
                    client,
                    _improve,
                    pickled,
                    cubes,
                    ceiling,
                    _FIRST_WORK * _GROWTH**turn,
                    deadline,
                    seed + turn,
                )
            except KeyboardInterrupt:
                if best is None:
                    raise
                stopped = "interrupted"
                break
            reports += [report._replace(values=[]) for report in latest]
            found = [own for own in (best, *latest) if own and own.costs is not None]
            best = min(found, key=lambda own: own.costs or [], default=None)
            cubes = [cube for cube, report in zip(cubes, latest, strict=True) if not report.is_finished]
            floors = [report.floor for report in latest if not report.is_finished]
    solution, bound = None, None
    if best is not None and best.costs is not None:
        solution = Solution(
            model, best.values, [sign * cost for sign, cost in zip(signs, best.costs, strict=True)]
        )
        floors += best.costs[:1]
    if signs and floors and None not in floors:
        bound = signs[0] * min(floor for floor in floors if floor is not None)
    effort = _total([report.statistics for report in reports])
    return Result(solution, stopped, bound, effort, time.perf_counter() - start)

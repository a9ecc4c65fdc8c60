"""The options of a search."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from .._expressions.arguments import flat, places
from .._expressions.conditions import condition
from .rules import Adapter, Brancher, install

if TYPE_CHECKING:
    from .. import _native
    from .._builder import Builder

Inference = Literal["adaptive", "backtrack", "forward-checking", "mac", "probing", "learning"]

# What people who know other solvers are likely to write.
_SYNONYMS = {
    "time_limit": "timeout",
    "max_time_in_seconds": "timeout",
    "num_workers": "threads",
    "workers": "threads",
    "random_seed": "seed",
    "assumptions": "assume",
    "solution_limit": "limit",
    "relative_gap_limit": "gap",
}


class Branch:
    """Decides `variables`, each time the one that `variable` picks, with the value that `value` picks.

    `variable` is `input-order`, `smallest-domain`, `largest-domain`, `smallest-min`, `largest-max`,
    `largest-degree`, `most-constrained`, `max-regret`, `dom-wdeg` or `random`. `value` is `min`, `max`,
    `median`, `middle`, `random`, `lower-half` or `upper-half`.
    """

    def __init__(self, variables: Any, *, variable: str = "input-order", value: str = "min") -> None:
        self._variables, self._choices = flat(variables), (variable, value)


class Limits(TypedDict, total=False):
    """When a search gives up. By default it never does."""

    timeout: float | None
    """Seconds."""
    work: int | None
    """Counted effort, which on one thread stops at the same point on every machine."""
    nodes: int | None
    """Branches taken."""


class SearchOptions(Limits, total=False):
    """The options of `Model.solve`, `Model.solutions` and `Model.count`."""

    limit: int | None
    """Stops after this many solutions."""
    gap: float | None
    """Stops optimising once the bound is within this part of the objective: 0.01 is one percent."""
    assume: Any
    """Conditions that hold for this search alone."""
    threads: int
    """1 by default, on which the same seed gives the same search."""
    seed: int
    branch: Branch | Brancher | Sequence[Branch | Brancher]
    """Stages of decisions. The solver decides whatever they leave open."""
    free: bool
    """Lets the solver take turns with `branch`."""
    inference: Inference
    presolve: bool | None
    """By default, only `adaptive` inference presolves."""
    restarts: int | None
    """The dead ends in a unit of the Luby sequence, or 0 for no restarts."""
    tactics: Iterable[str] | None
    """Some of `tree`, `relaxation`, `cores`, `neighbourhoods` and `local-search`. By default, all."""
    distinct_on: Any
    """Counts and lists solutions as one if they agree on these variables."""


class Method(NamedTuple):
    """How to search, as `src/engine/settings.rs` reads it."""

    inference: str
    threads: int
    seed: int
    presolve: bool | None
    free: bool
    restarts: int | None
    tactics: list[str] | None
    stages: list[tuple[list[int], tuple[str, str] | None, Adapter | None]]
    distinct_on: list[int] | None


class Budget(NamedTuple):
    """When to stop, as `src/engine/settings.rs` reads it."""

    timeout: float | None
    work: int | None
    nodes: int | None
    solutions: int | None
    gap: float | None


def check(options: Mapping[str, Any], known: Iterable[str]) -> None:
    """Raises an error for an option that is not `known`, or a count that is out of range."""
    for name, value in options.items():
        if name not in known:
            advice = (
                f"write `{_SYNONYMS[name]}`" if name in _SYNONYMS else "there are " + ", ".join(sorted(known))
            )
            raise TypeError(f"there is no option `{name}`; {advice}")
        least = {"threads": 1, "work": 0, "nodes": 0, "limit": 0, "seed": 0, "restarts": 0, "gap": 0}.get(
            name
        )
        if least is not None and value is not None and not least <= value < 2**64:
            raise ValueError(f"`{name}` is {least} or more, not {value}")


def budget(options: Mapping[str, Any]) -> Budget:
    """The limits among the options."""
    return Budget(*map(options.get, ("timeout", "work", "nodes", "limit", "gap")))


def method(model: Builder, options: Mapping[str, Any]) -> Method:
    """The way of searching that the options ask for. It may add variables for expressions to the model."""

    def stage(brancher: object) -> tuple[list[int], tuple[str, str] | None, Adapter | None]:
        if isinstance(brancher, Branch):
            return places(brancher._variables, model), brancher._choices, None
        if isinstance(brancher, Brancher):
            return places(brancher._declared(), model), None, Adapter(brancher)
        raise TypeError(f"`branch` takes arcwise.Branch(variables) or a Brancher, not {brancher!r:.60}")

    get = options.get
    tactics, distinct_on = get("tactics"), get("distinct_on")
    return Method(
        get("inference", "adaptive"),
        get("threads", 1),
        get("seed", 0),
        get("presolve"),
        get("free", False),
        get("restarts"),
        None if tactics is None else flat(tactics),
        [stage(brancher) for brancher in flat(get("branch", ()))],
        None if distinct_on is None else places(distinct_on, model),
    )


def literals(model: Builder, assumed: Any) -> list[tuple[int, int, int]]:
    """A literal for each assumed condition."""
    return [condition(item, model)._literal() for item in flat(assumed)]


def snapshot(model: Builder) -> _native.Model:
    """A native copy of the model, for one search to take over."""
    copy = model._native.copy()
    if model._hidden:
        # Ours would otherwise tell apart what the hidden ones must not.
        copy.hide(model._helpers)
    install(copy, model._propagators)
    return copy

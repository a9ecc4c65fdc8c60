"""Testing a constraint against brute force."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal

from . import _native
from ._expressions import IntVar
from ._model import Model
from ._searching.rules import install
from ._sets import runs


def check_constraint(
    domains: Iterable[Iterable[int]],
    make: Callable[..., Any],
    accepts: Callable[..., object],
    *,
    claims: Literal["checking", "forward", "bounds", "domain"] = "checking",
    sharp_explanations: bool = False,
    rounds: int = 60,
    seed: int = 0,
) -> None:
    """Compares a constraint with a plain statement of its rule, and raises `AssertionError` at a fault.

    `make` gets a variable for each of `domains`, and returns the constraint. `accepts` gets their values,
    and says whether they are a solution. Each round takes random parts of the domains, walks a search
    tree checking every removal and explanation, and lists the solutions at every level of inference.

    `claims` also checks that propagation is that strong, and `sharp_explanations` that `blame_all` is not
    used. Together the domains may have a million assignments; a few thousand keep it quick.
    """
    sets = [runs(domain) for domain in domains]

    def build(lent: _native.Model) -> None:
        model = Model()
        model._native = lent
        model.add(make(*(IntVar(model, index, None) for index in range(len(sets)))))
        install(lent, model._propagators)

    fault = _native.check_constraint(
        sets, build, lambda values: accepts(*values), claims, sharp_explanations, rounds, seed
    )
    if fault:
        raise AssertionError(fault)

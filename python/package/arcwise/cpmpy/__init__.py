"""A back end for CPMpy. It needs the extra `arcwise[cpmpy]`.

Importing this also gives CPMpy the solver name `"arcwise"`, which its explanation tools take.
"""

from typing import Any

from cpmpy import SolverLookup

from ._solver import CPM_arcwise

__all__ = ["CPM_arcwise"]

# CPMpy has no registry: its list of solvers is this method.
_others = SolverLookup.base_solvers


def _with_ours(_: type) -> list[tuple[str, Any]]:
    return [*(own for own in _others() if own[0] != "arcwise"), ("arcwise", CPM_arcwise)]


SolverLookup.base_solvers = classmethod(_with_ours)

"""Every tactic and thread count against CP-SAT, and against Gecode where MiniZinc is installed.

`ARCWISE_CASES=100 pytest tests/test_differential.py` tries a hundred times as many models.
"""

import os
import shutil
import subprocess

import cpmpy as cp
import pytest
import random_models
from arcwise.cpmpy import CPM_arcwise
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.transformations.normalize import toplevel_list

SEEDS = range(len(random_models.FAMILIES) * int(os.environ.get("ARCWISE_CASES", "1")))
TACTICS = ["tree", "relaxation", "cores", "neighbourhoods", "local-search"]
SEARCHES = [
    *({"tactics": [tactic]} for tactic in TACTICS),
    *({"threads": threads} for threads in (1, 2, 4, 8)),
    {"presolve": False},
    {"inference": "mac"},
]
# A search that runs out of this is still held to its solution and its bound.
WORK = 10_000_000


def optimum(model):
    """What CP-SAT proves, or `None` where there is no solution."""
    peer = cp.SolverLookup.get("ortools", model)
    peer.solve(num_workers=8)
    assert peer.status().exitstatus in (ExitStatus.OPTIMAL, ExitStatus.UNSATISFIABLE)
    return peer.objective_value()


@pytest.mark.parametrize("seed", SEEDS)
def test_no_search_contradicts_cp_sat(seed, record_property):
    model = random_models.model(seed)
    best, sign, proofs = optimum(model), 1 if model.objective_is_min else -1, 0
    for search in SEARCHES:
        ours = CPM_arcwise(model)
        found = ours.solve(seed=seed, work=WORK, **search)
        if found:
            assert all(rule.value() for rule in toplevel_list(model.constraints)), search
            assert ours.objective_value() == model.objective_.value(), search
        if ours.status().exitstatus in (ExitStatus.OPTIMAL, ExitStatus.UNSATISFIABLE):
            assert ours.objective_value() == best, search
            proofs += 1
        elif best is not None:
            bound = ours.native_model.solve(seed=seed, work=WORK // 4, **search).bound
            assert bound is None or sign * bound <= sign * best, search
    record_property("proofs", proofs)
    assert proofs > 0


@pytest.mark.skipif(not (shutil.which("minizinc") and shutil.which("fzn-gecode")), reason="needs Gecode")
@pytest.mark.parametrize("seed", SEEDS)
def test_gecode_finds_nothing_better(seed, tmp_path, record_property):
    model, path = random_models.model(seed), tmp_path / "model.mzn"
    path.write_text(random_models.minizinc(model))
    command = ["minizinc", "--solver", "gecode", "-G", "std", "--solver-time-limit", "500", path]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout.split()
    theirs = next((int(line) for line in reversed(lines) if line[-1].isdigit()), None)
    ours = CPM_arcwise(model)
    ours.solve(seed=seed)
    is_proved = lines[-1] in ("==========", "=====UNSATISFIABLE=====")
    record_property("proofs", int(is_proved))
    if is_proved:
        assert ours.objective_value() == theirs
    elif theirs is not None:
        assert (1 if model.objective_is_min else -1) * (theirs - ours.objective_value()) >= 0

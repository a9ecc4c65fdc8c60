"""Our times over a peer's, as the best of alternating runs: python benches/speed.py [PUZZLES.txt]..."""

import itertools
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import arcwise as aw
import numpy as np
from arcwise import sudoku
from ortools.sat.python import cp_model

CONSTRAINTS, VARIABLES, RUNS = 100_000, 10_000, 5
KINDS = ["x + 2*y <= 10", "sum of ten", "clause", "implication", "all different"]
PICKS: list[list[int]] = np.random.default_rng(0).integers(VARIABLES, size=(CONSTRAINTS, 10)).tolist()


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """Prints both best times, and their ratio."""
    times: list[list[float]] = [[], []]
    for _ in range(RUNS):
        for own, job in zip(times, (ours, theirs), strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    a, b = map(min, times)
    print(f"{name:40}{a:8.3f} s{b:8.3f} s{a / b:7.2f}", flush=True)


def build(kinds: list[str], is_ours: bool) -> None:
    """Builds a model with these kinds of constraint in turn."""
    model: Any = aw.Model() if is_ours else cp_model.CpModel()
    new_int, new_bool = (
        (model.int_var, model.bool_var) if is_ours else (model.new_int_var, model.new_bool_var)
    )
    x = [new_int(0, 99, f"x{i}") for i in range(VARIABLES)]
    b = [new_bool(f"b{i}") for i in range(VARIABLES)]
    for kind, picks in zip(itertools.cycle(kinds), PICKS, strict=False):
        i, j, k = picks[:3]
        if kind == "x + 2*y <= 10":
            model.add(x[i] + 2 * x[j] <= 10)
        elif kind == "sum of ten":
            model.add(sum(x[own] for own in picks) <= 500)
        elif kind == "clause":
            model.add(b[i] | ~b[j] | b[k]) if is_ours else model.add_bool_or([b[i], ~b[j], b[k]])
        elif kind == "implication":
            model.add(b[k].implies(x[i] < x[j])) if is_ours else model.add(x[i] < x[j]).only_enforce_if(b[k])
        else:
            trio = [x[i], x[j], x[k]]
            model.add(aw.all_different(trio)) if is_ours else model.add_all_different(trio)


def run(*command: str) -> None:
    """Runs a program, which prints to a file."""
    with tempfile.TemporaryFile() as file:
        subprocess.run(command, check=True, stdout=file)


def main() -> None:
    """Races ortools, and for each file the command: that on the path, or else the wheel's."""
    imports = (
        partial(run, sys.executable, "-c", f"import {own}")
        for own in ("arcwise", "ortools.sat.python.cp_model")
    )
    race("start Python and import", *imports)
    for kind in KINDS:
        race(kind, partial(build, [kind], True), partial(build, [kind], False))
    race("all five in turn", partial(build, KINDS, True), partial(build, KINDS, False))
    program = shutil.which("sudoku") or str(Path(sysconfig.get_path("scripts"), "sudoku"))
    for path in sys.argv[1:]:
        texts, command = Path(path).read_text().split(), partial(run, program, "solve", path)
        codes = np.frombuffer("".join(texts).replace(".", "0").encode(), np.uint8)
        digits = (codes - ord("0")).reshape(-1, 9, 9)
        for form, puzzles in (("strings", texts), ("uint8", digits), ("int64", digits.astype(np.int64))):
            race(f"{Path(path).name} as {form}", partial(sudoku.solve_many, puzzles), command)


if __name__ == "__main__":
    main()

"""Sudoku data sets."""

from __future__ import annotations

import hashlib
from typing import Any, Unpack

import numpy as np
import pandas as pd
from dask.delayed import delayed

from .. import sudoku
from ._cluster import Scheduler
from ._storage import Path, puzzle_column, read, write

# The puzzles of one seed. It is fixed, since it decides which puzzles there are.
_BATCH = 500
_ROW_BITS = 32
_FORM, _ORDER = "_arcwise_form", "_arcwise_order"


def _extended(part: pd.DataFrame, **columns: tuple[Any, str]) -> pd.DataFrame:
    """`part` with columns of these values and types. An old one of the same name becomes `input_name`."""
    names = {name: f"input_{name}" for name in columns}
    for name in names:
        while names[name] in part.columns:
            names[name] = f"input_{names[name]}"
    new = {name: pd.array(values, dtype=kind) for name, (values, kind) in columns.items()}
    return part.rename(columns=names).assign(**new)


def _solve(part: pd.DataFrame, column: str, options: dict[str, Any]) -> pd.DataFrame:
    answers, statuses = sudoku.solve_many(part[column], with_status=True, threads=1, **options)
    solutions = [
        None if answer == status else answer for answer, status in zip(answers, statuses, strict=True)
    ]
    return _extended(part, solution=(solutions, "string"), status=(statuses, "string"))


def solve(
    source: Any,
    target: Path,
    *,
    column: str | None = None,
    scheduler: Scheduler = None,
    read_options: dict[str, Any] | None = None,
    first: bool = False,
    **options: Unpack[sudoku.SolverOptions],
) -> dict[str, int]:
    """Copies a data set with the columns `solution` and `status` added, and counts each status.

    `source` is a path or pattern of CSV or Parquet files, or a Dask data frame. `column` has the puzzles as
    text, and is found by its name if that is a usual one. `read_options` go to Dask's reader. `target` is a
    new CSV file or Parquet folder, where the workers can reach it too.
    """
    frame, settings = read(source, read_options), {"first": first, **options}
    column = puzzle_column(frame, column)
    parts = [delayed(_solve)(part, column, settings) for part in frame.to_delayed()]
    return dict(write(parts, target, scheduler, "status"))


def _rate(part: pd.DataFrame, column: str, timeout: float | None) -> pd.DataFrame:
    grades, statuses = sudoku.rate_many(part[column], threads=1, timeout=timeout)
    words = [
        status if grade is None else "ok" if grade.exact else "lower bound"
        for grade, status in zip(grades, statuses, strict=True)
    ]
    return _extended(
        part,
        rating=([grade and grade.rating for grade in grades], "Float64"),
        level=([grade and grade.level for grade in grades], "string"),
        technique=([grade and (grade.technique or "guess") for grade in grades], "string"),
        status=(words, "string"),
    )


def rate(
    source: Any,
    target: Path,
    *,
    column: str | None = None,
    scheduler: Scheduler = None,
    read_options: dict[str, Any] | None = None,
    timeout: float | None = None,
) -> dict[str, int]:
    """As `solve`, with the columns of the command `sudoku rate`: `rating`, `level`, `technique` and `status`.

    The status of a puzzle that has a rating is `ok` or `lower bound`.
    """
    frame = read(source, read_options)
    column = puzzle_column(frame, column)
    parts = [delayed(_rate)(part, column, timeout) for part in frame.to_delayed()]
    return dict(write(parts, target, scheduler, "status"))


def _label(part: pd.DataFrame, column: str, partition_info: dict[str, Any] | None = None) -> pd.DataFrame:
    first = (partition_info["number"] if partition_info else 0) << _ROW_BITS
    forms = sudoku.canonical_many(part[column], threads=1)
    keys = pd.array([form or f"#{first + row}" for row, form in enumerate(forms)], dtype="string")
    labels: dict[str, Any] = {_FORM: keys, _ORDER: np.arange(first, first + len(part), dtype=np.int64)}
    return part.assign(**labels)


def _firsts(part: pd.DataFrame) -> pd.DataFrame:
    return part.sort_values(_ORDER).drop_duplicates(_FORM).drop(columns=_FORM)


def distinct(
    source: Any,
    target: Path,
    *,
    column: str | None = None,
    scheduler: Scheduler = None,
    read_options: dict[str, Any] | None = None,
) -> int:
    """Copies the first row of each class of equivalent puzzles, in order, and counts them.

    A row stays if its puzzle has no canonical form. The arguments are as for `solve`.
    """
    frame = read(source, read_options)
    column, count = puzzle_column(frame, column), frame.npartitions
    labelled = frame.map_partitions(_label, column, meta=_label(frame._meta, column))
    # Plain tasks, which any worker can repeat after another is lost.
    firsts = labelled.shuffle(_FORM, shuffle_method="tasks").map_partitions(
        _firsts, meta=_firsts(labelled._meta)
    )
    divisions = [place << _ROW_BITS for place in range(count + 1)]
    ordered = firsts.set_index(_ORDER, divisions=divisions, shuffle_method="tasks")
    return write(
        [delayed(pd.DataFrame.sort_index)(part) for part in ordered.to_delayed()], target, scheduler
    )["rows"]


def _generate(count: int, seed: int, batch: int, request: sudoku.Request) -> pd.DataFrame:
    own = int.from_bytes(hashlib.sha256(f"{seed} {batch}".encode()).digest()[:8])
    puzzles = sudoku.generate(count, seed=own, threads=1, **request)
    return pd.DataFrame({"puzzle": pd.array(list(map(str, puzzles)), dtype="string")})


def generate(
    count: int, target: Path, *, seed: int = 0, scheduler: Scheduler = None, **request: Unpack[sudoku.Request]
) -> int:
    """Writes `count` new puzzles in the column `puzzle`, and counts them.

    Workers do not compare their puzzles, so on a very small grid follow it with `distinct`.
    """
    sudoku.generate(0, **request)
    sizes = [min(_BATCH, count - first) for first in range(0, count, _BATCH)] or [0]
    parts = [delayed(_generate)(size, seed, batch, request) for batch, size in enumerate(sizes)]
    return write(parts, target, scheduler)["rows"]

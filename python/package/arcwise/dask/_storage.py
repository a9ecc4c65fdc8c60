"""Data sets in CSV or Parquet, a partition at a time."""

from __future__ import annotations

import contextlib
import os
import shutil
import uuid
from collections import Counter
from collections.abc import Iterator
from typing import Any

import dask.dataframe as dd
import fsspec
import pandas as pd
from dask.delayed import delayed

from ._cluster import Scheduler, connect

Path = str | os.PathLike[str]
_PUZZLE_COLUMNS = ("puzzle", "puzzles", "quizzes", "quiz", "question", "sudoku", "grid")


def read(source: Any, options: dict[str, Any] | None) -> Any:
    """A Dask data frame. What is in a CSV file stays text, so ids and puzzles keep their leading zeros."""
    if isinstance(source, dd.DataFrame):
        return source
    path = os.fspath(source)
    if _is_parquet(path) or fsspec.core.url_to_fs(path)[0].isdir(path):
        return dd.read_parquet(
            path, **{"split_row_groups": "adaptive", "blocksize": "32MB", **(options or {})}
        )
    plain = {"dtype": str, "keep_default_na": False, "index_col": False, "blocksize": "8MB"}
    return dd.read_csv(path, **{**plain, **(options or {})})


def puzzle_column(frame: Any, column: str | None) -> str:
    """The column that was named, or else the first with a usual name."""
    columns = [str(own) for own in frame.columns]
    usual = (own for own in columns if own.strip().lower() in _PUZZLE_COLUMNS)
    chosen = next(usual, None) if column is None else column
    if chosen is None or chosen not in columns:
        raise ValueError(
            f"there is no column {column or 'puzzle'!r} among {columns!r:.300}. Name it with `column`. "
            'If the file has no header or no commas, give read_options={"names": ["puzzle"]} or {"sep": ";"}'
        )
    return chosen


def _is_parquet(path: str) -> bool:
    return path.rstrip("/").lower().endswith((".parquet", ".pq"))


def _write_part(part: pd.DataFrame, folder: str, is_parquet: bool, is_first: bool, tally: str | None) -> Any:
    # A name of its own, so that a worker which was given up for lost cannot spoil its successor's file.
    name = uuid.uuid4().hex
    with fsspec.open(f"{folder}/{name}", "wb") as file:
        if is_parquet:
            part.to_parquet(file, index=False)
        else:
            part.to_csv(file, index=False, header=is_first)
    return name, Counter(part[tally].tolist() if tally else {"rows": len(part)})


@contextlib.contextmanager
def _drafts(system: Any, path: str) -> Iterator[str]:
    folder = f"{path}.{uuid.uuid4().hex[:8]}.partial"
    system.makedirs(folder)
    try:
        yield folder
    finally:
        system.rm(folder, recursive=True)


def write(parts: list[Any], target: Path, scheduler: Scheduler, tally: str | None = None) -> Counter[str]:
    """Computes delayed data frames into one CSV file, or a folder of Parquet files, whole or not at all.

    It counts the values of the column `tally`, or else the `rows`.
    """
    system, path = fsspec.core.url_to_fs(os.fspath(target))
    is_parquet = _is_parquet(path)
    if not is_parquet and not path.lower().endswith(".csv"):
        raise ValueError(f"the target must end in .csv or .parquet, and {os.fspath(target)!r} does not")
    if system.exists(path):
        raise FileExistsError(f"{os.fspath(target)} exists; remove it, or choose another target")
    with _drafts(system, path) as folder, connect(scheduler) as client:
        url, store = system.unstrip_protocol(folder), delayed(_write_part)
        tasks = [store(part, url, is_parquet, place == 0, tally) for place, part in enumerate(parts)]
        written, whole = client.gather(client.compute(tasks)), f"{folder}/whole"
        if is_parquet:
            system.makedirs(whole)
            for place, (name, _) in enumerate(written):
                system.mv(f"{folder}/{name}", f"{whole}/part.{place:07}.parquet")
        else:
            with system.open(whole, "wb") as joined:
                for name, _ in written:
                    with system.open(f"{folder}/{name}", "rb") as file:
                        shutil.copyfileobj(file, joined)
        system.mv(whole, path, recursive=is_parquet)
    return sum((counts for _, counts in written), Counter())

"""Many puzzles in one call, on every core."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Unpack

from .. import _native
from .._errors import PuzzleError, PuzzleWarning, warn
from .._numbers import is_array
from ._logic import Grade
from ._options import SolverOptions, solver, thread_count
from ._puzzle import Puzzle, like, native

STATUSES = ("unique", "multiple solutions", "no solution", "invalid", "timeout", "solved")
_WORDS = frozenset(STATUSES)


def _texts(puzzles: Iterable[Any]) -> tuple[list[Any], list[Any]]:
    """The puzzles in a list, and each as a text. It is the same list if all are texts."""
    if isinstance(puzzles, str | bytes | Puzzle):
        raise TypeError("this takes many puzzles: put the one in a list, or use `read` for a file")

    def text(puzzle: Any) -> str:
        try:
            return puzzle if isinstance(puzzle, str) else native(puzzle).write("line")
        except (PuzzleError, TypeError):
            return ""

    given = (
        puzzles
        if type(puzzles) is list
        else puzzles.tolist()
        if hasattr(puzzles, "tolist")
        else list(puzzles)
    )
    return given, given if set(map(type, given)) <= {str} else [text(puzzle) for puzzle in given]


def _solve_array(settings: _native.Solver, threads: int, grids: Any, limit: int) -> tuple[Any, bytes]:
    import numpy as np

    size = math.isqrt(math.prod(grids.shape[1:]))
    if grids.shape[1:] not in ((size, size), (size * size,)) or size < 4:
        raise PuzzleError(f"an array of puzzles has a shape such as (n, 9, 9) or (n, 81), not {grids.shape}")
    if grids.dtype.kind not in "iu" or (grids.size and not 0 <= grids.min() <= grids.max() <= size):
        # A value that is no digit must not wrap round to one.
        digits = np.where(np.isin(grids, range(size + 1)), grids, size + 1).astype(np.uint8)
    else:
        digits = grids.astype(np.uint8, copy=False)
    solved, codes = _native.solve_arrays(settings, threads, size, digits.tobytes(), limit)
    return np.frombuffer(solved, np.uint8).reshape(grids.shape).astype(grids.dtype), codes


def solve_many(
    puzzles: Any,
    *,
    with_status: bool = False,
    first: bool = False,
    threads: int | None = None,
    **options: Unpack[SolverOptions],
) -> Any:
    """Solves a list of puzzles, or an array of the shape `(n, 9, 9)` or `(n, 81)` with 0 for a blank.

    A list gives a list, with each solution in the form of its puzzle, or else the word `"no solution"`,
    `"invalid"` or `"timeout"`. An array gives an array, with all zeros for those.

    `with_status` returns the solutions and a status for each: one of those words, `"unique"` or
    `"multiple solutions"`. Without it, there is a warning unless all are unique. `first` looks for no
    second solution, and its status is `"solved"`.
    """
    settings, crew, limit = solver(options), thread_count(threads), 1 if first else 2
    is_numeric = is_array(puzzles) and puzzles.dtype.kind in "iuf"
    answers: Any
    if is_numeric:
        answers, codes = _solve_array(settings, crew, puzzles, limit)
    else:
        given, texts = _texts(puzzles)
        answers, codes = _native.solve_texts(settings, crew, texts, limit)
        if given is not texts:
            pairs = zip(given, answers, strict=True)
            answers = [own if own in _WORDS else like(puzzle, native(own)) for puzzle, own in pairs]
    if with_status:
        if is_numeric:
            import numpy as np

            return answers, np.array(STATUSES, dtype=object)[np.frombuffer(codes, np.uint8)]
        return answers, [STATUSES[code] for code in codes]
    if odd := [f"{codes.count(code)} {STATUSES[code]}" for code in (1, 2, 3, 4) if code in codes]:
        warn(PuzzleWarning(f"of {len(codes)} puzzles: {', '.join(odd)}. `with_status=True` tells which"))
    return answers


def rate_many(
    puzzles: Iterable[Any], *, threads: int | None = None, timeout: float | None = None
) -> tuple[list[Grade | None], list[str]]:
    """Each puzzle's grade, if it has one, and each one's status as from `solve_many`."""
    rated = _native.rate_many(solver({"timeout": timeout}), thread_count(threads), _texts(puzzles)[1])
    return [None if grade is None else Grade(*grade) for grade, _ in rated], [
        STATUSES[code] for _, code in rated
    ]


def canonical_many(puzzles: Iterable[Any], *, threads: int | None = None) -> list[str | None]:
    """Each puzzle's canonical form as a line, or `None` if it is unreadable or not a classic puzzle."""
    return _native.canonical_many(solver({}), thread_count(threads), _texts(puzzles)[1])


def distinct(puzzles: Iterable[Any], *, threads: int | None = None) -> list[Any]:
    """The first of each class of equivalent puzzles, as it was. One without a canonical form stays."""
    given, texts = _texts(puzzles)
    firsts: dict[str | int, Any] = {}
    for place, (puzzle, form) in enumerate(zip(given, canonical_many(texts, threads=threads), strict=True)):
        firsts.setdefault(form or place, puzzle)
    return list(firsts.values())

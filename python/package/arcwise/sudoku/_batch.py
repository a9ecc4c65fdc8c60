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


class _Grids:
    """An array of puzzles and one of their solutions, which the solving threads take a part at a time."""

    def __init__(self, puzzles: Any) -> None:
        import numpy as np

        self.size = size = math.isqrt(math.prod(puzzles.shape[1:]))
        if puzzles.shape[1:] not in ((size, size), (size * size,)) or size < 4:
            raise PuzzleError(
                f"an array of puzzles has a shape such as (n, 9, 9) or (n, 81), not {puzzles.shape}"
            )
        self.puzzles, self.solutions = puzzles, np.empty(puzzles.shape, puzzles.dtype)

    def read(self, start: int, end: int) -> bytes:
        import numpy as np

        part = self.puzzles[start:end]
        if part.dtype.kind == "f" or not 0 <= np.bitwise_or.reduce(part, axis=None) <= 255:
            # A value that is no digit must not wrap round to one.
            part = np.where(np.isin(part, range(self.size + 1)), part, self.size + 1)
        return bytes(part.astype(np.uint8, copy=False).tobytes())

    def write(self, start: int, digits: bytes) -> None:
        import numpy as np

        part = np.frombuffer(digits, np.uint8).reshape(-1, *self.puzzles.shape[1:])
        self.solutions[start : start + len(part)] = part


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
        grids = _Grids(puzzles)
        codes = _native.solve_arrays(settings, crew, (len(puzzles), grids.size), grids, limit)
        answers = grids.solutions
    else:
        given, texts = _texts(puzzles)
        parts, answers = _native.solve_texts(settings, crew, texts, limit), []
        for lines, _ in parts:
            answers += lines
        codes = b"".join(own for _, own in parts)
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

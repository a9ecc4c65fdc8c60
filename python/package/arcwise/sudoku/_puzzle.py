"""Puzzles, and the forms that they are given and returned in."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from .. import _native
from .._errors import PuzzleError, PuzzleWarning, warn
from .._numbers import is_array

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A text, a `Puzzle`, or the digits in a list, a list of rows or an array, with 0 for a blank.
Form = TypeVar("Form")


def _rows(grid: Any) -> tuple[int, list[Any]]:
    """The size and the cells of a square grid that is flat or in rows."""
    items = grid.tolist() if is_array(grid) else grid
    if not isinstance(items, list | tuple):
        advice = "; use `read` for a file" if isinstance(grid, os.PathLike | bytes) else ""
        raise TypeError(
            f"a puzzle is a string, a list, an array or a Puzzle, not {type(grid).__name__}{advice}"
        )
    if any(isinstance(row, list | tuple) or is_array(row) for row in items):
        for number, row in enumerate(items):
            if not hasattr(row, "__len__") or len(row) != len(items):
                raise PuzzleError(
                    f"row {number} is not a list of {len(items)} cells, as many as there are rows"
                )
        items = [cell for row in items for cell in row]
    if math.isqrt(len(items)) ** 2 != len(items):
        raise PuzzleError(f"{len(items)} cells make no square grid; for many puzzles, use `solve_many`")
    return math.isqrt(len(items)), list(items)


def _digits(grid: Any) -> tuple[int, bytes]:
    size, cells = _rows(grid)
    for place, cell in enumerate(cells):
        if cell is not None and (isinstance(cell, str) or cell not in range(size + 1)):
            raise PuzzleError(
                f"the cell {divmod(place, size)} is {cell!r}, not a number from 1 to {size}, or 0"
            )
    return size, bytes(int(cell or 0) for cell in cells)


def native(puzzle: Any) -> _native.Puzzle:
    """A puzzle in any form, as the native module takes it."""
    if isinstance(puzzle, Puzzle):
        return puzzle._native
    return (
        _native.Puzzle.parse(puzzle)
        if isinstance(puzzle, str)
        else _native.Puzzle.from_values(*_digits(puzzle))
    )


def like(question: Form, answer: _native.Puzzle) -> Form:
    """A grid in the form of the question."""
    given: Any = question
    result: Any
    if isinstance(given, Puzzle):
        result = Puzzle._of(answer)
    elif isinstance(given, str):
        result = answer.write("line")
    elif is_array(given):
        result = Puzzle._of(answer).to_numpy().astype(given.dtype).reshape(given.shape)
    else:
        result = list(answer.values()) if len(given) > answer.shape()[0] else Puzzle._of(answer).rows()
    return result  # type: ignore[no-any-return]


class Puzzle:
    """A puzzle with all its rules, and perhaps a player's entries. It draws itself in a notebook.

    Make it from a text in any format that the command reads, or from digits in a list, a list of rows or
    an array, with 0 for a blank. As a string, it is one line that reads back as the same puzzle.
    """

    def __init__(self, source: Any) -> None:
        self._native = native(source)

    @classmethod
    def _of(cls, known: _native.Puzzle) -> Puzzle:
        own = cls.__new__(cls)
        own._native = known
        return own

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._native.shape()

    @property
    def title(self) -> str | None:
        """The title that its setter gave it."""
        return self._native.title()

    def _layout(self, values: Iterable[Any], blank: Any) -> list[list[Any]]:
        cells, (rows, columns) = dict(zip(self._native.cells(), values, strict=True)), self.shape
        return [[cells.get((row, column), blank) for column in range(columns)] for row in range(rows)]

    def rows(self) -> list[list[int]]:
        """Its clues, with digits from 1, and 0 for a blank or a gap in the grid."""
        return self._layout(self._native.values(), 0)

    def to_numpy(self) -> NDArray[np.int64]:
        """`rows` as an array."""
        import numpy as np

        return np.array(self.rows(), dtype=np.int64)

    def played(self, position: Any) -> Puzzle:
        """The same puzzle with a player's entries: the digits of `position` that are not its clues."""
        other = native(position)
        if other.cells() != self._native.cells():
            raise PuzzleError(f"the position has the shape {other.shape()}, and the puzzle {self.shape}")
        pairs = zip(self._native.values(), other.values(), strict=True)
        return Puzzle._of(self._native.played([(0 if clue else entry, 0) for clue, entry in pairs]))

    def __str__(self) -> str:
        return self._native.write("line")

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def _repr_svg_(self) -> str:
        return _native.Picture(self._native, None, False, self.title or "").svg()

    def __getstate__(self) -> tuple[str, list[tuple[int, int]]]:
        progress = self._native.progress()
        return str(self), progress if any(entry or marks for entry, marks in progress) else []

    def __setstate__(self, state: tuple[str, list[tuple[int, int]]]) -> None:
        self._native = _native.Puzzle.parse(state[0]).played(state[1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(str(self))


def read(
    source: str | os.PathLike[str] | bytes,
    *,
    format: str | None = None,
    box: str | None = None,
    alphabet: str | None = None,
    variants: Iterable[str] = (),
    ignore_drawings: bool = False,
) -> list[Puzzle]:
    """The puzzles of a file, given by its path or as its bytes. The first that is unreadable is an error.

    The options are those of the command: `format` overrules detection, `box` is such as `"3x2"`,
    `alphabet` such as `"0-9A-F"`, and `variants` adds rules such as `"diagonal"` to every puzzle.
    """
    if not isinstance(source, bytes):
        with open(source, "rb") as file:
            source = file.read()
    found = _native.read(source, (format, box, alphabet, names(variants), ignore_drawings))
    for warning in [warning for _, warning in found if warning][:5]:
        warn(PuzzleWarning(warning))
    return [Puzzle._of(puzzle) for puzzle, _ in found]


def write(puzzle: Any, format: str = "line") -> str:
    """A puzzle as `line`, `grid`, `csv` or `json`, or for a setter's tool.

    Those are a link for `f-puzzles`, `sudokupad` or `iss`, and `iss-text`.
    """
    return native(puzzle).write(format)


def names(given: str | Iterable[str]) -> list[str]:
    """Names that are in a list, or in one string with commas."""
    return [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)

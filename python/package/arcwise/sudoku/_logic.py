"""Hints, explanations and ratings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .. import _native
from .._errors import PuzzleError
from ._options import listed, solver
from ._puzzle import native


class Step:
    """A step of logic. As a string it is its `text`, and it draws itself in a notebook.

    Cells are `(row, column)` from 0, and candidates `(row, column, digit)`.
    """

    def __init__(self, fields: tuple[Any, ...]) -> None:
        self.rule: str = fields[0]
        """The technique, such as `naked-pair`, or `guess`."""
        self.title: str = fields[1]
        self.rating: float | None = fields[2]
        self.text: str = fields[3]
        self.nudge: str = fields[4]
        """Only where to look."""
        self.place: list[tuple[int, int, int]] = fields[5]
        self.eliminate: list[tuple[int, int, int]] = fields[6]
        self.cells: list[tuple[int, int]] = fields[7]
        self._picture: _native.Picture = fields[8]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.rule}: {self.text}>"

    def _repr_svg_(self) -> str:
        return self._picture.svg()


@dataclass(frozen=True)
class Grade:
    """A rating on Sudoku Explainer's scale, which is only a lower bound unless it is `exact`."""

    rating: float
    exact: bool
    level: str
    technique: str | None


@dataclass(frozen=True)
class Mistake:
    """A player's wrong `entry`, or with `None` pencil marks that lack the right digit."""

    cell: tuple[int, int]
    entry: int | None
    text: str


def mistakes(puzzle: Any, *, timeout: float | None = None) -> list[Mistake]:
    """What is wrong in a game from `Puzzle.played`, or one that was read from a file."""
    return [Mistake(*own) for own in _native.mistakes(solver({"timeout": timeout}), native(puzzle))]


def _steps(puzzle: Any, reach: str, rules: str | Iterable[str] | None, timeout: float | None) -> list[Step]:
    if wrong := mistakes(puzzle, timeout=timeout):
        raise PuzzleError(wrong[0].text)
    return list(map(Step, _native.steps(solver({"timeout": timeout}), native(puzzle), reach, listed(rules))))


def hint(
    puzzle: Any, *, rules: str | Iterable[str] | None = None, timeout: float | None = None
) -> Step | None:
    """The easiest next step, if `rules` have one. A player's mistake is a `PuzzleError` that names it."""
    return next(iter(_steps(puzzle, "next", rules, timeout)), None)


def hints(
    puzzle: Any, *, rules: str | Iterable[str] | None = None, timeout: float | None = None
) -> list[Step]:
    """Every step that `rules` can take in the position."""
    return _steps(puzzle, "all", rules, timeout)


def explain(
    puzzle: Any, *, rules: str | Iterable[str] | None = None, timeout: float | None = None
) -> list[Step]:
    """Every step to the solution, with a guess where `rules` run out."""
    return _steps(puzzle, "end", rules, timeout)


def rate(puzzle: Any, *, timeout: float | None = None) -> Grade:
    """How hard the puzzle is. It must have exactly one solution."""
    return Grade(*_native.rate(solver({"timeout": timeout}), native(puzzle)))

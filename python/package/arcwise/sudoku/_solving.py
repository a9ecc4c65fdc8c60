"""Searches on one puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Unpack

from .. import _native
from .._errors import MultipleSolutionsError, NoSolutionError, PuzzleWarning, warn
from .._searching.comparison import Comparison
from ._options import SolverOptions, solver
from ._puzzle import Form, Puzzle, like, names, native

_IMPOSSIBLE = "the puzzle has no solution; `contradiction` and `slips` may say why"
_STRATEGIES = (
    "kernel",
    "rules",
    "mac",
    "mac-binary",
    "forward-checking",
    "backtrack",
    "probing",
    "learning",
    "dlx",
)


def solve(puzzle: Form, *, first: bool = False, **options: Unpack[SolverOptions]) -> Form:
    """The solution, in the form of the question: a string, a list, a list of rows, an array or a `Puzzle`.

    It raises `NoSolutionError` if there is none, and warns if there are several. `first` looks for no second.
    """
    found, _, solution = solver(options).search(native(puzzle), 1 if first else 2)
    if solution is None:
        raise NoSolutionError(_IMPOSSIBLE)
    if found > 1:
        warn(PuzzleWarning("the puzzle has several solutions, and this is one of them"))
    return like(puzzle, solution)


def count(puzzle: Any, *, limit: int | None = 1_000_000, **options: Unpack[SolverOptions]) -> int:
    """The number of solutions, or `limit` if that is less."""
    return solver(options).search(native(puzzle), limit)[0]


def solutions(puzzle: Form, **options: Unpack[SolverOptions]) -> Iterator[Form]:
    """Every solution, each found when it is asked for."""
    return (like(puzzle, found) for found in iter(solver(options).list(native(puzzle)).next, None))


def candidates(puzzle: Any, **options: Unpack[SolverOptions]) -> list[list[list[int]]]:
    """For each row and column, the digits that the cell takes in some solution."""
    own = Puzzle(puzzle)
    marks = solver(options).candidates(own._native)
    if marks is None:
        raise NoSolutionError(_IMPOSSIBLE)
    return own._layout(map(list, marks), [])


@dataclass(frozen=True)
class ClashingRule:
    """A variant's rule that is part of a contradiction."""

    name: str
    text: str
    cells: list[tuple[int, int]]


@dataclass(frozen=True)
class Contradiction:
    """The cells of clues, and the variants' rules, that cannot all hold. Without any one, the rest can."""

    clues: list[tuple[int, int]]
    rules: list[ClashingRule]


def contradiction(puzzle: Any, *, timeout: float | None = None) -> Contradiction | None:
    """Why the puzzle has no solution, or `None` if it has one."""
    found = solver({"timeout": timeout}).contradiction(native(puzzle))
    return None if found is None else Contradiction(found[0], [ClashingRule(*rule) for rule in found[1]])


@dataclass(frozen=True)
class Slip:
    """A likely slip in copying a puzzle, in words, and the puzzle with that mended."""

    text: str
    puzzle: Puzzle


def slips(puzzle: Any, *, timeout: float | None = None) -> list[Slip]:
    """The small changes that give a puzzle with none or several solutions just one, the likeliest first."""
    return [Slip(text, Puzzle._of(own)) for text, own in solver({"timeout": timeout}).slips(native(puzzle))]


def canonical(puzzle: Form) -> Form:
    """The least equivalent of a classic puzzle, over transposing, reordering and relabelling."""
    return like(puzzle, native(puzzle).canonical())


def minimize(puzzle: Form, **options: Unpack[SolverOptions]) -> Form:
    """The puzzle with clues removed until none can go. It must have exactly one solution."""
    minimal = solver(options).minimize(native(puzzle))
    if minimal is not None:
        return like(puzzle, minimal)
    if count(puzzle, limit=1, **options):
        raise MultipleSolutionsError("the puzzle has several solutions already")
    raise NoSolutionError(_IMPOSSIBLE)


def neighbours(
    puzzle: Form, *, remove: int = 1, add: int = 1, limit: int = 1_000_000, **options: Unpack[SolverOptions]
) -> list[Form]:
    """Up to `limit` puzzles with one solution that have `remove` of its clues less and `add` others more."""
    return [
        like(puzzle, own) for own in solver(options).neighbours(native(puzzle), remove, add, limit)[:limit]
    ]


def compare(
    puzzles: Iterable[Any],
    *,
    strategies: str | Iterable[str] = _STRATEGIES,
    first: bool = False,
    **options: Unpack[SolverOptions],
) -> Comparison:
    """Times each strategy on each puzzle, for up to 10 seconds each by default.

    A run also looks for a second solution, unless `first` is set.
    """
    own, listed = [native(puzzle) for puzzle in puzzles], names(strategies)
    contenders = [(name, solver({"timeout": 10, **options, "strategy": name})) for name in listed]
    numbers = [str(number + 1) for number in range(len(own))]
    return Comparison(_native.compare(contenders, own, 1 if first else 2), listed, numbers)

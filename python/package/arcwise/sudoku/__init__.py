"""Sudoku and its variants: solving, explaining, rating, generating and drawing.

A puzzle is a string in any format that the `sudoku` command reads, a list of digits or of rows, a NumPy
array, or a `Puzzle`. Cells are `(row, column)` from 0. Digits count from 1, and 0 is a blank.
"""

from .._errors import MultipleSolutionsError, NoSolutionError, PuzzleError, PuzzleWarning
from ._batch import canonical_many, distinct, rate_many, solve_many
from ._drawing import pdf, png, svg
from ._generating import Request, generate
from ._logic import Grade, Mistake, Step, explain, hint, hints, mistakes, rate
from ._options import SolverOptions
from ._puzzle import Puzzle, read, write
from ._solving import (
    ClashingRule,
    Contradiction,
    Slip,
    candidates,
    canonical,
    compare,
    contradiction,
    count,
    minimize,
    neighbours,
    slips,
    solutions,
    solve,
)

__all__ = [
    "ClashingRule",
    "Contradiction",
    "Grade",
    "Mistake",
    "MultipleSolutionsError",
    "NoSolutionError",
    "Puzzle",
    "PuzzleError",
    "PuzzleWarning",
    "Request",
    "Slip",
    "SolverOptions",
    "Step",
    "candidates",
    "canonical",
    "canonical_many",
    "compare",
    "contradiction",
    "count",
    "distinct",
    "explain",
    "generate",
    "hint",
    "hints",
    "minimize",
    "mistakes",
    "neighbours",
    "pdf",
    "png",
    "rate",
    "rate_many",
    "read",
    "slips",
    "solutions",
    "solve",
    "solve_many",
    "svg",
    "write",
]

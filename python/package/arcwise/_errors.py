"""Errors and warnings, which name the user's line and not one of ours."""

from __future__ import annotations

import sys
import warnings

_LIBRARIES = ("arcwise", "numpy", "cpmpy")


def _caller() -> tuple[str, int, int]:
    """The file and line of the nearest frame that is the user's, and how far up it is."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and str(frame.f_globals.get("__name__")).partition(".")[0] in _LIBRARIES:
        frame, depth = frame.f_back, depth + 1
    return frame.f_code.co_filename, frame.f_lineno, depth


def warn(warning: Warning) -> None:
    """Issues `warning` from the user's line."""
    warnings.warn(warning, stacklevel=_caller()[2])


class ModelError(ValueError):
    """A mistake in a model. The message says where it is and what to write instead."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.filename, self.lineno, _ = _caller()

    def __str__(self) -> str:
        return f"{self.filename}:{self.lineno}: {self.args[0]}"


class ModelWarning(UserWarning):
    """Something that is valid but can hardly be meant, such as a negative duration."""


class Conflict(Exception):
    """Raised in `Propagator.propagate` to say that the domains hold no solution."""


class SearchStopped(Exception):
    """A limit ended a search before it had its answer.

    `reason` is the option that set the limit, and `found` the number of solutions until then.
    """

    def __init__(self, reason: str, found: int = 0) -> None:
        super().__init__(reason, found)
        self.reason, self.found = reason, found

    def __str__(self) -> str:
        return f"the search reached its `{self.reason}` after {self.found} solutions"


class PuzzleError(ValueError):
    """A puzzle cannot be read, or does not suit the question. A text has a `line` and a `column`."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line, self.column = line, column


class NoSolutionError(PuzzleError):
    """The puzzle has no solution."""


class MultipleSolutionsError(PuzzleError):
    """The puzzle has several solutions, and the question needs one."""


class PuzzleWarning(UserWarning):
    """There is an answer, but it may not be what was expected."""

"""Pictures and booklets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import _native
from ._batch import rate_many
from ._logic import Step
from ._options import solver
from ._puzzle import Puzzle, native

# The vocabulary's keys for puzzles that have no level.
_TROUBLES = {"no solution": "no-solution", "multiple solutions": "several-solutions"}


def _picture(item: Any, solution: Any, candidates: bool, title: str) -> _native.Picture:
    if isinstance(item, Step):
        return item._picture
    return _native.Picture(
        native(item), None if solution is None else native(solution).values(), candidates, title
    )


def svg(item: Any, *, solution: Any = None, candidates: bool = False, title: str = "") -> str:
    """A picture of a step, or of a puzzle: bare, with its `solution` filled in, or with its `candidates`."""
    return _picture(item, solution, candidates, title).svg()


def png(
    item: Any,
    *,
    solution: Any = None,
    candidates: bool = False,
    title: str = "",
    pixels: int = 120,
    font: bytes | None = None,
) -> bytes:
    """As `svg`, at so many `pixels` to a cell. `font` is the content of a TrueType or OpenType file."""
    return _picture(item, solution, candidates, title).png(pixels, font)


def pdf(
    puzzles: Iterable[Any],
    *,
    title: str = "",
    paper: str | tuple[str, str] = "a4",
    per_page: int | None = None,
    answers: bool = True,
    levels: bool = True,
    sections: bool = False,
    language: str = "en",
    margin: str | None = None,
    gutter: str | None = None,
    large_print: bool = False,
    font: bytes | None = None,
) -> bytes:
    """A booklet of numbered puzzles, with their `levels` and `answers`, and perhaps in `sections` by level.

    `paper` is `"a4"`, `"a5"`, `"letter"`, or a width and a height. Lengths are such as `"6in"` or `"12mm"`.
    """
    own = [Puzzle(puzzle) for puzzle in puzzles]
    ranks = [(0.0, "")] * len(own)
    if levels or sections:
        rated = zip(*rate_many(own), strict=True)
        ranks = [
            (grade.rating, grade.level) if grade else (99, _TROUBLES.get(word, "")) for grade, word in rated
        ]
    entries = []
    for place in sorted(range(len(own)), key=lambda place: ranks[place] if sections else ()):
        puzzle = own[place]._native
        found = solver({}).search(puzzle, 1)[2] if answers else None
        answer = found and _native.Picture(puzzle, found.values(), False, "")
        entries.append((_native.Picture(puzzle, None, False, ""), answer, ranks[place][1]))
    layout = {
        "title": title,
        "language": language,
        "paper": paper if isinstance(paper, str) else None,
        "page_size": None if isinstance(paper, str) else paper,
        "margin": margin,
        "gutter": gutter,
        "per_page": per_page,
        "large_print": large_print,
        "sections": sections,
        "font": font,
    }
    return _native.booklet(entries, layout)

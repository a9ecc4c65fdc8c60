"""New puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TypedDict, Unpack

from .. import _native
from .._searching.options import check
from ._options import thread_count
from ._puzzle import Puzzle, names


class Request(TypedDict, total=False):
    """What puzzles to make, with the names that the command's options take."""

    size: int
    variants: str | Iterable[str]
    """Such as `"killer"`, `"jigsaw"`, `"samurai"` or `"diagonal"`."""
    level: str | None
    rating: tuple[float, float] | None
    """The lowest and the highest."""
    technique: str | None
    """One that solving must need."""
    symmetry: str | None
    clues: tuple[int, int] | None
    """The fewest and the most."""
    pattern: list[tuple[int, int]] | None
    """The cells that have clues."""
    minimal: bool


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **request: Unpack[Request],
) -> list[Puzzle]:
    """New puzzles with one solution each. A seed gives the same ones on any number of threads.

    It raises `TimeoutError` after `timeout` seconds in all, or without one after a minute with no new puzzle.
    """
    check({"seed": seed, **request}, {"seed", *Request.__optional_keys__})
    settings = {
        **dict.fromkeys(Request.__optional_keys__),
        "size": 9,
        "minimal": False,
        **request,
        "variants": names(request.get("variants", ())),
        "seed": int.from_bytes(os.urandom(8)) if seed is None else seed,
        "threads": thread_count(threads),
        "timeout": timeout,
    }
    return [Puzzle._of(puzzle) for puzzle in _native.generate(count, settings)]

"""Sets of integers, as runs."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set

from ._numbers import integer

MAX = 2**62 - 1
Runs = list[tuple[int, int]]


class IntSet(Set[int]):
    """A set of integers that is stored as its runs, so it may be very large. It iterates in order."""

    def __init__(self, values: Iterable[int] = ()) -> None:
        self._runs = runs(values)

    @classmethod
    def _of(cls, known: Runs) -> IntSet:
        own = cls()
        own._runs = known
        return own

    def ranges(self) -> list[range]:
        """Its runs of consecutive values."""
        return [range(first, last + 1) for first, last in self._runs]

    def __contains__(self, value: object) -> bool:
        place = bisect_right(self._runs, (value, MAX)) - 1
        return place >= 0 and value <= self._runs[place][1]  # type: ignore[operator]

    def __iter__(self) -> Iterator[int]:
        return (value for run in self.ranges() for value in run)

    def __len__(self) -> int:
        return sum(last - first + 1 for first, last in self._runs)

    def __repr__(self) -> str:
        return "{" + ", ".join(str(a) if a == b else f"{a}..{b}" for a, b in self._runs) + "}"


def runs(values: Iterable[int]) -> Runs:
    """The first and last value of each run."""
    if isinstance(values, IntSet):
        return values._runs
    if isinstance(values, range) and values.step == 1:
        return [(values.start, values.stop - 1)] if values else []
    found: Runs = []
    for value in sorted(set(map(integer, values))):
        if found and found[-1][1] == value - 1:
            found[-1] = (found[-1][0], value)
        else:
            found.append((value, value))
    return found


def complement(inside: Runs) -> Runs:
    """The runs of all the other values that a variable can have."""
    firsts, lasts = [-MAX, *(last + 1 for _, last in inside)], [*(first - 1 for first, _ in inside), MAX]
    return [(first, last) for first, last in zip(firsts, lasts, strict=True) if first <= last]

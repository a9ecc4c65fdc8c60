"""Levels of inference, side by side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

from .. import _native
from .._builder import Builder
from . import options as settings
from .options import Inference, Limits

_TEXTS = ("strategy", "status")


class Comparison:
    """The runs of some strategies on some instances. It prints as a table, and draws itself in a notebook."""

    def __init__(self, native: _native.Comparison, strategies: list[str], names: list[str]) -> None:
        self._native, self._strategies, self._names = native, strategies, names

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each run, as `pandas.DataFrame` takes them, with the columns of `csv`."""
        import csv
        import io
        import json

        rows = []
        for row in csv.DictReader(io.StringIO(self.csv(), newline="")):
            name = self._names[int(next(iter(row.values()))) - 1]
            rows.append(
                {
                    key: name if key == "name" else text if key in _TEXTS else json.loads(text or "null")
                    for key, text in row.items()
                }
            )
        return rows

    def disagreements(self) -> list[tuple[str, str, str]]:
        """Each instance on which two strategies contradict each other, with those two."""
        found = self._native.disagreements()
        return [(self._names[own], self._strategies[a], self._strategies[b]) for own, (a, b) in found]

    def csv(self) -> str:
        """A CSV file with a header and a row for each run."""
        return self._native.csv()

    def svg(self, plot: Literal["time", "nodes", "cactus"] = "time") -> str:
        """One of the plots."""
        return self._native.svg(plot)

    def html(self) -> str:
        """A page with the table and every plot."""
        return self._native.html()

    def _repr_html_(self) -> str:
        import html

        return f"<pre>{html.escape(str(self))}</pre>{self.svg('time')}{self.svg('nodes')}{self.svg('cactus')}"

    def __str__(self) -> str:
        return self._native.text()


def compare(
    instances: Any,
    *,
    inferences: Iterable[Inference] = ("forward-checking", "mac", "probing", "learning"),
    goal: Literal["solve", "count"] = "solve",
    **limits: Unpack[Limits],
) -> Comparison:
    """Runs each level of inference on each instance, one after the other, for 10 seconds each by default.

    An instance is a model, or a tuple of a model and its `branch`. Give one, a list, or a dictionary by name.
    """
    settings.check(limits, Limits.__optional_keys__)
    if isinstance(instances, Builder) or (
        isinstance(instances, tuple) and not isinstance(instances[-1], Builder | tuple)
    ):
        instances = [instances]
    named = instances.items() if isinstance(instances, Mapping) else enumerate(instances, 1)
    strategies: list[str] = list(inferences)
    native, names = _native.Comparison(strategies, goal), []
    for name, instance in named:
        model, branch = instance if isinstance(instance, tuple) else (instance, ())
        methods = [settings.method(model, {"inference": level, "branch": branch}) for level in strategies]
        native.run(str(name), settings.snapshot(model), methods, settings.budget({"timeout": 10, **limits}))
        names.append(str(name))
    return Comparison(native, strategies, names)

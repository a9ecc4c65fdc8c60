"""Where the work runs."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from distributed import Client, LocalCluster

Scheduler = str | Client | None
# A scheduler serves HTTP even so, and would take the usual port from the user's own cluster.
_NO_DASHBOARD: dict[str, Any] = {
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
}


@contextlib.contextmanager
def connect(scheduler: Scheduler) -> Iterator[Client]:
    """A client, which is closed afterwards unless it is the caller's."""
    if scheduler is None:
        with contextlib.suppress(ValueError):
            scheduler = Client.current()
    if isinstance(scheduler, Client):
        yield scheduler
        return
    with contextlib.ExitStack() as stack:
        where = scheduler or stack.enter_context(LocalCluster(threads_per_worker=1, **_NO_DASHBOARD))
        yield stack.enter_context(Client(where, set_as_default=False))

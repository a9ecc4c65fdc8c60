"""The `sudoku` and `fzn-arcwise` commands."""

import os
import signal
import sys

from . import _native


def _hand_over() -> None:
    # The commands see to Ctrl-C themselves, and Python's handler would only add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def sudoku() -> int:
    """Runs `sudoku`."""
    _hand_over()
    return _native.run_sudoku(["sudoku", *sys.argv[1:]])


def flatzinc() -> None:
    """Runs `fzn-arcwise`."""
    _hand_over()
    _native.run_flatzinc(["fzn-arcwise", *sys.argv[1:]], os.path.abspath(sys.argv[0]))

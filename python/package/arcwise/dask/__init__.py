"""Work that outgrows one machine. It needs the extra `arcwise[dask]`, on the workers too.

Each function takes a `scheduler`: an address, or a `distributed.Client`. Without one it uses the current
client, or else starts a local cluster of processes for the call; in a script, make that call under
`if __name__ == "__main__":`. No result depends on the number of workers, or on one being lost.
"""

from ._data_sets import distinct, generate, rate, solve
from ._models import count_model, solve_model

__all__ = ["count_model", "distinct", "generate", "rate", "solve", "solve_model"]

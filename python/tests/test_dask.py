"""On a real cluster of processes, of which one is killed midway."""

import os
import signal

import arcwise as aw
import arcwise.dask as spread
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from oracle import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, golomb, queens

SMALL = {"blocksize": 4000}


class Killer(WorkerPlugin):
    """Kills the first worker to finish a few tasks, with their results."""

    name = "killer"

    def __init__(self, mark):
        self.mark, self.finished = mark, 0

    def transition(self, key, start, finish, **_):
        self.finished += (start, finish) == ("executing", "memory")
        if self.finished == 6:
            try:
                self.mark.mkdir()
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


def cluster(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


@pytest.fixture(scope="module")
def alone():
    with cluster(1) as own:
        yield own.scheduler_address


@pytest.fixture(scope="module")
def crowd():
    with cluster(3) as own, Client(own, set_as_default=False) as client:
        yield client


@pytest.fixture
def ailing(crowd, tmp_path):
    crowd.wait_for_workers(3)
    crowd.register_plugin(Killer(tmp_path / "killed"))
    yield crowd
    crowd.unregister_worker_plugin("killer")
    assert (tmp_path / "killed").exists()


@pytest.fixture
def source(tmp_path):
    turned = "".join(np.array(list(EASY)).reshape(9, 9).T.ravel())
    puzzles = ["11" + "." * 79, "0" * 81, "NA", *[EASY, turned] * 400, HARD.replace(".", "0")]
    frame = pd.DataFrame(
        {"id": [f"{row:05}" for row in range(len(puzzles))], "Puzzle": puzzles, "status": "old"}
    )
    frame.to_csv(tmp_path / "in.csv", index=False, encoding="utf-8-sig", lineterminator="\r\n")
    return tmp_path / "in.csv"


def test_solving_loses_no_row_and_repeats_none(source, tmp_path, alone, ailing):
    counts = {"no solution": 1, "multiple solutions": 1, "invalid": 1, "unique": 801}
    for name, scheduler in (("a.csv", alone), ("b.csv", ailing)):
        assert spread.solve(source, tmp_path / name, scheduler=scheduler, read_options=SMALL) == counts
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    frame = pd.read_csv(tmp_path / "b.csv", dtype=str, keep_default_na=False)
    assert frame.id.tolist() == [f"{row:05}" for row in range(804)] and set(frame.input_status) == {"old"}
    assert frame.solution[[0, 3, 803]].tolist() == ["", EASY_SOLUTION, HARD_SOLUTION]


def test_distinct_keeps_the_firsts_in_order(source, tmp_path, ailing):
    assert spread.distinct(source, tmp_path / "out.parquet", scheduler=ailing, read_options=SMALL) == 5
    assert pd.read_parquet(tmp_path / "out.parquet").id.tolist() == [
        "00000",
        "00001",
        "00002",
        "00003",
        "00803",
    ]


def test_generated_puzzles_depend_only_on_the_seed_and_can_be_rated(tmp_path, alone, ailing):
    for name, scheduler in (("a.parquet", alone), ("b.parquet", ailing)):
        assert spread.generate(5100, tmp_path / name, seed=3, size=6, scheduler=scheduler) == 5100
    frame = pd.read_parquet(tmp_path / "a.parquet")
    assert frame.equals(pd.read_parquet(tmp_path / "b.parquet")) and frame.puzzle.is_unique
    assert spread.rate(tmp_path / "a.parquet", tmp_path / "rated.csv", scheduler=ailing) == {"ok": 5100}
    rated = pd.read_csv(tmp_path / "rated.csv")
    assert list(rated.columns) == ["puzzle", "rating", "level", "technique", "status"]
    assert rated.rating[5099] == aw.sudoku.rate(rated.puzzle[5099]).rating


def test_a_failure_leaves_no_output(source, tmp_path, alone):
    with pytest.raises(ValueError, match="'Puzzle'"):
        spread.solve(source, tmp_path / "out.csv", column="board", scheduler=alone)
    with pytest.raises(aw.sudoku.PuzzleError):
        spread.solve(source, tmp_path / "out.csv", strategy="magic", scheduler=alone)
    with pytest.raises(FileExistsError):
        spread.solve(source, source, scheduler=alone)
    assert os.listdir(tmp_path) == ["in.csv"]


def test_counting_a_model(ailing):
    assert spread.count_model(queens(10)[0], scheduler=ailing, pieces=60) == 724
    model = aw.Model()
    root, x = model.int_var(0, 1), model.int_var(0, 99)
    model.add(root * root <= x)
    model.hide(root)
    assert spread.count_model(model, scheduler=ailing, pieces=8) == 100


def test_optimizing_a_model(alone, ailing):
    model, mark = golomb(8)
    one, many = (spread.solve_model(model, scheduler=own, pieces=24) for own in (alone, ailing))
    assert (many.status, many.objective, many.bound) == ("optimal", 34, 34)
    assert one[mark].tolist() == many[mark].tolist()
    assert spread.solve_model(queens(3)[0], scheduler=alone).status == "impossible"
    assert spread.solve_model(golomb(14)[0], scheduler=alone, pieces=2, timeout=1).stopped == "timeout"


def test_it_starts_a_cluster_of_its_own():
    assert spread.count_model(queens(6)[0], pieces=4) == 4

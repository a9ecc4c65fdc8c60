import math
import pickle
import signal
import threading

import arcwise as aw
import pandas as pd
import pytest
from oracle import golomb, queens


def test_published_counts_and_optima():
    model, _ = queens(8)
    assert (model.count(), model.count(threads=2), model.count(limit=5)) == (92, 92, 5)
    assert len({tuple(found["column"]) for found in model.solutions()}) == 92
    assert queens(3)[0].solve().status == "impossible"
    lines = []
    result = golomb(7)[0].solve(log=lines.append)
    assert (result.status, result.objective, result.bound, result.gap) == ("optimal", 25, 25, 0)
    assert any("best" in line and " 25 " in line for line in lines)


def test_a_limit_is_not_taken_for_an_answer():
    model, column = queens(30)
    with pytest.raises(aw.SearchStopped, match="work"):
        model.count(work=10_000)
    with pytest.raises(aw.SearchStopped, match="timeout"):
        list(model.solutions(timeout=0))
    result = model.solve(nodes=1)
    assert (result.status, result.stopped, bool(result)) == ("unknown", "nodes", False)
    with pytest.raises(aw.ModelError, match="no solution to read"):
        result[column]
    with pytest.raises(TypeError, match="write `timeout`"):
        model.solve(time_limit=1)


def test_objectives_break_ties_in_order():
    model = aw.Model()
    x, y = model.int_vars(2, 0, 5)
    model.add(x + y <= 7)
    model.maximize(x + y)
    model.then_minimize(x)
    assert model.solve()[x, y] == (2, 5)


def test_hidden_variables_and_what_depends_on_them_do_not_count():
    model = aw.Model()
    x, root = model.int_var(0, 9), model.int_var(0, 9)
    model.add(root * root <= x)
    model.hide(root)
    assert model.count() == aw.Model.from_json(model.to_json()).count() == 10


def test_a_callback_stops_the_search_or_raises_through_it():
    model, _ = golomb(14)
    result = model.solve(on_solution=lambda _: True)
    assert (result.status, result.stopped) == ("feasible", "callback")
    error = KeyError("mine")

    def fail(_):
        raise error

    with pytest.raises(KeyError) as caught:
        model.solve(on_update=fail)
    assert caught.value is error


@pytest.fixture
def interrupt():
    """Presses Ctrl-C a moment from now, from a thread that can run only if the interpreter is free."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_keeps_the_best_solution(interrupt):
    model, mark = golomb(16)
    first = model.solve(limit=1)
    model.hint(mark, first[mark])
    seen = []
    result = model.solve(on_solution=lambda found: seen.append(found) or (len(seen) == 1 and interrupt()))
    assert (result.status, result.stopped) == ("feasible", "interrupted")
    assert result[mark[-1]] == result.objective <= seen[-1].objective


@pytest.mark.parametrize(
    "work",
    [
        lambda: queens(30)[0].count(),
        lambda: aw.sudoku.count("." * 81, limit=None),
        lambda: aw.sudoku.generate(10**9),
        lambda: aw.compare(queens(30)[0], goal="count", timeout=None),
    ],
)
def test_ctrl_c_ends_endless_work(interrupt, work):
    with pytest.raises(KeyboardInterrupt):
        interrupt()
        work()


def test_a_model_survives_saving_and_pickling(tmp_path):
    model, column = queens(6)
    cost = aw.array([5, 3, 8, 1, 9, 2])[column[0]]
    model.add(column[0] != 3, name="not 3")
    model.minimize(cost)
    model.save(tmp_path / "queens.json")
    (tmp_path / "windows.json").write_text(model.to_json(), encoding="utf-16", newline="\r\n")
    for name in ("queens.json", "windows.json"):
        loaded = aw.Model.load(tmp_path / name)
        assert loaded.solve()[loaded["column"]].tolist() == [1, 3, 5, 0, 2, 4]
    copy, own = pickle.loads(pickle.dumps((model, cost)))
    copy.add(own > 3)
    assert (copy.solve()[own], copy.count(), model.count()) == (8, 2, 3)
    with pytest.raises(aw.ModelError, match="line 1"):
        aw.Model.from_json('{"format": ')


def test_a_session_follows_its_model():
    model = aw.Model()
    start, end = model.int_vars(2, 9, 17)
    model.add(end >= start + 6, name="six hours")
    session, late = aw.Session(model), start + end >= 29
    assert session.possible_values([start]) == [{9, 10, 11}]
    assert not session.solve(assume=[end > 9, late])
    assert {id(own) for own in session.core()} >= {id(late)} and "six hours" in session.core()
    assert session.fewest_to_drop(assume=late) == ["six hours"]
    lunch = model.int_var(12, 14)
    model.add(lunch * 2 == start + end + 1, name="lunch")
    model.maximize(start)
    assert session.solve()[start, lunch, end] == (10, 14, 17)
    model.add(start == 11, name="eleven")
    assert session.diagnose() == model.diagnose() == ["six hours", "lunch", "eleven"]
    session.switch("lunch", False)
    assert session.sample(1)[start, end] == (11, 17)


def test_a_comparison_has_rows_and_plots():
    instances = {
        f"{size} queens": (model, aw.Branch(column)) for size in (6, 7) for model, column in [queens(size)]
    }
    comparison = aw.compare(instances, inferences=["forward-checking", "mac"], goal="count")
    frame = pd.DataFrame(comparison.rows)
    assert frame.groupby("name").solutions.max().to_dict() == {"6 queens": 4, "7 queens": 40}
    nodes = frame.groupby("strategy").nodes.sum()
    assert nodes["mac"] < nodes["forward-checking"] and math.isfinite(frame.seconds.sum())
    assert comparison.disagreements() == [] and "forward-checking" in comparison.svg("cactus")

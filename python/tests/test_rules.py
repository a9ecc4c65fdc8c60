import itertools
import pickle

import arcwise as aw
import pytest


class Differ(aw.Propagator):
    wakes_on = "fixed"
    explanations = 0

    def __init__(self, x, y, gap=0):
        super().__init__(x, y)
        self.sides = [(x, y, gap), (y, x, -gap)]

    def propagate(self, domains):
        for own, other, gap in self.sides:
            if (value := domains.value(own)) is not None:
                domains.remove(other, value + gap)

    def explain(self, dead_end):
        Differ.explanations += 1
        for own, _, _ in self.sides:
            dead_end.blame(own == dead_end.min(own))


class Forgetful(Differ):
    def explain(self, dead_end):
        dead_end.blame_domain(self.sides[0][0])


class Scripted(aw.Propagator):
    def __init__(self, x, script):
        super().__init__(x)
        self.propagate = script


def queens(size):
    model = aw.Model()
    column = model.int_vars(size, 0, size - 1)
    pairs = itertools.combinations(range(size), 2)
    model.add(Differ(column[a], column[b], slope * (b - a)) for a, b in pairs for slope in (0, 1, -1))
    return model


@pytest.mark.parametrize(
    "inference", ["adaptive", "backtrack", "forward-checking", "mac", "probing", "learning"]
)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_propagator_runs_at_every_level(inference, threads):
    assert queens(6).count(inference=inference, threads=threads) == 4


def test_a_propagator_explains_itself_to_learning_and_survives_pickling():
    before = Differ.explanations
    assert pickle.loads(pickle.dumps(queens(7))).count(inference="learning") == 40
    assert Differ.explanations > before


def test_the_harness_passes_a_sound_rule_and_names_a_fault():
    domains = [range(4)] * 2
    aw.check_constraint(domains, Differ, lambda x, y: x != y, claims="domain", sharp_explanations=True)
    with pytest.raises(AssertionError, match="LostSolution"):
        aw.check_constraint(domains, Differ, lambda x, y: x <= y)
    with pytest.raises(AssertionError, match="WrongExplanation"):
        aw.check_constraint(domains, Forgetful, lambda x, y: x != y)
    with pytest.raises(ZeroDivisionError):
        aw.check_constraint(domains, Differ, lambda x, y: x // y)


def test_an_exception_comes_back_as_itself_and_a_session_recovers():
    model, error, is_broken = aw.Model(), OSError("mine"), True
    x = model.int_var(0, 3)

    def script(domains):
        if is_broken:
            raise error
        domains.set_min(x, 3)

    model.add(Scripted(x, script))
    session = aw.Session(model)
    for search in (
        model.solve,
        model.count,
        lambda: model.count(threads=2),
        lambda: list(model.solutions()),
        session.solve,
    ):
        with pytest.raises(OSError) as caught:
            search()
        assert caught.value is error
    is_broken = False
    assert session.solve()[x] == 3


def test_misuse_is_named():
    model, kept = aw.Model(), []
    x, y = model.int_vars(2, 0, 3)
    model.add(Scripted(x, kept.append))
    model.solve()
    with pytest.raises(aw.ModelError, match="only during the call"):
        kept[0].min(x)
    with pytest.raises(aw.ModelError, match="JSON cannot hold"):
        model.to_json()
    model.add(Scripted(x, lambda domains: domains.min(y)))
    with pytest.raises(aw.ModelError, match="not among the variables"):
        model.solve()


def test_a_conflict_stands_even_if_it_is_caught():
    model = aw.Model()
    x = model.int_var(0, 3)

    def script(domains):
        try:
            domains.set_min(x, 2)
        except aw.Conflict:
            return

    model.add(Scripted(x, script), x < 2)
    assert model.count() == 0


def test_a_brancher_sets_the_order():
    class Middle(aw.Brancher):
        def choose(self, domains):
            values = list(domains.values(x))
            return x == values[len(values) // 2] if domains.size(x) > 1 else None

    model = aw.Model()
    x = model.int_var([1, 4, 6, 9, 20])
    assert [found[x] for found in model.solutions(branch=Middle(x))] == [6, 9, 4, 20, 1]

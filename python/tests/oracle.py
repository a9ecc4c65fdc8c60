"""Brute force, and a few well-known puzzles and models."""

import itertools

import arcwise as aw

# Arto Inkala's puzzle of 2012, and the one of Wikipedia's article, with their published solutions.
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
HARD_SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
EASY_SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


def agrees(domains, make, accepts):
    """Asserts that the constraint has just the solutions that `accepts` has, and gives them."""
    model = aw.Model()
    variables = tuple(model.bool_var() if domain is bool else model.int_var(domain) for domain in domains)
    model.add(make(*variables))
    ranges = [(False, True) if domain is bool else domain for domain in domains]
    expected = [values for values in itertools.product(*ranges) if accepts(*values)]
    assert sorted(solution[variables] for solution in model.solutions()) == sorted(expected)
    return expected


def queens(size):
    model = aw.Model()
    column = model.int_vars(size, 0, size - 1, name="column")
    model.add(aw.all_different(column + [slope * row for row in range(size)]) for slope in (0, 1, -1))
    return model, column


def golomb(marks):
    model = aw.Model()
    mark = model.int_vars(marks, 0, marks * marks)
    model.add(mark[0] == 0, aw.increasing(mark, strict=True))
    model.add(aw.all_different(b - a for a, b in itertools.combinations(mark, 2)))
    model.minimize(mark[-1])
    return model, mark

import pickle
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from arcwise import sudoku
from oracle import EASY, EASY_SOLUTION, HARD, HARD_SOLUTION

CLASHING, EMPTY = "11" + "." * 79, "." * 81


def grid(text):
    return np.array([int(symbol) for symbol in text.replace(".", "0")]).reshape(9, 9)


def test_the_answer_has_the_form_of_the_question():
    puzzle, solution = grid(HARD), grid(HARD_SOLUTION)
    assert sudoku.solve(HARD) == sudoku.solve(sudoku.write(HARD, "grid")) == HARD_SOLUTION
    assert sudoku.solve(puzzle.tolist()) == solution.tolist()
    assert sudoku.solve(puzzle.ravel().tolist()) == solution.ravel().tolist()
    assert sudoku.solve(sudoku.Puzzle(puzzle)) == sudoku.Puzzle(HARD_SOLUTION)
    answer = sudoku.solve(puzzle.T.astype(np.int8), strategy="dlx")
    assert answer.dtype == np.int8 and (answer == solution.T).all()


def test_trouble_with_one_puzzle_is_raised_or_warned_of():
    with pytest.raises(sudoku.NoSolutionError):
        sudoku.solve(CLASHING)
    with pytest.warns(sudoku.PuzzleWarning, match="several") as caught:
        sudoku.solve(EMPTY)
    assert caught[0].filename == __file__
    with pytest.raises(sudoku.PuzzleError) as error:
        sudoku.solve("\n" + HARD[:80])
    assert error.value.line == 2
    with pytest.raises(sudoku.PuzzleError, match=r"\(0, 0\) is 264"):
        sudoku.solve(grid(HARD) + 256)
    with pytest.raises(TimeoutError):
        sudoku.count(EMPTY, limit=None, timeout=0.05)
    with pytest.raises(sudoku.MultipleSolutionsError):
        sudoku.rate(EMPTY)


@pytest.mark.parametrize("threads", [1, 3])
def test_many_are_told_apart(threads):
    words = ["unique", "no solution", "multiple solutions", "invalid", "unique"] * 500
    texts = [HARD, CLASHING, EMPTY, None, EASY.replace(".", "0") + "\r\n"] * 500
    answers, statuses = sudoku.solve_many(texts, with_status=True, threads=threads)
    assert statuses == words
    assert answers[-5:-3] + answers[-2:] == [HARD_SOLUTION, "no solution", "invalid", EASY_SOLUTION]
    grids = np.array([grid(HARD), grid(CLASHING), grid(EMPTY), grid(HARD) + 256, grid(EASY)] * 500)
    solved, statuses = sudoku.solve_many(grids, with_status=True, threads=threads)
    assert statuses.tolist() == words and solved.dtype == grids.dtype
    assert (solved[-1] == grid(EASY_SOLUTION)).all() and not solved[[1, 3]].any()


def test_many_warn_unless_all_are_unique():
    assert sudoku.solve_many([]) == [] and sudoku.solve_many(np.zeros((0, 81), int)).shape == (0, 81)
    assert sudoku.solve_many(iter([grid(EASY).tolist()])) == [grid(EASY_SOLUTION).tolist()]
    with pytest.warns(sudoku.PuzzleWarning, match="1 no solution"):
        sudoku.solve_many([EASY, CLASHING])


def test_counts_and_candidates():
    assert sudoku.count("." * 16) == len(set(sudoku.solutions("." * 16))) == 288
    assert sudoku.candidates("1" + "." * 15)[0] == [[1], [2, 3, 4], [2, 3, 4], [2, 3, 4]]
    assert sudoku.contradiction(CLASHING).clues == [(0, 0), (0, 1)] and sudoku.contradiction(EASY) is None
    assert EASY in [str(slip.puzzle) for slip in sudoku.slips("2" + EASY[1:])]
    assert {row["solutions"] for row in sudoku.compare([EASY, HARD], strategies="kernel,dlx,mac").rows} == {1}


def test_steps_lead_to_the_solution():
    position = grid(EASY)
    for step in sudoku.explain(EASY):
        for row, column, digit in step.place:
            position[row, column] = digit
    assert (position == grid(EASY_SOLUTION)).all()
    assert sudoku.hint(EASY)._repr_svg_().startswith("<svg") and sudoku.rate(EASY).rating == 1.2
    game = pickle.loads(pickle.dumps(sudoku.Puzzle(EASY).played("531" + EASY[3:])))
    assert [(mistake.cell, mistake.entry) for mistake in sudoku.mistakes(game)] == [((0, 2), 1)]
    with pytest.raises(sudoku.PuzzleError, match="r1c3"):
        sudoku.hint(game)


def test_collections():
    turned = "".join(map(str, grid(EASY).T.ravel()))
    assert sudoku.distinct([EASY, HARD, turned, "?", "?"]) == [EASY, HARD, "?", "?"]
    assert sudoku.canonical(EASY) == sudoku.canonical(turned)
    minimal = sudoku.minimize(EASY)
    assert sudoku.solve(minimal) == EASY_SOLUTION and sudoku.neighbours(minimal, remove=1, add=0) == []


def test_generated_puzzles_keep_their_rules_through_text(tmp_path):
    puzzles = sudoku.generate(3, size=6, variants="killer", seed=5, threads=2)
    assert puzzles == sudoku.generate(3, size=6, variants=["killer"], seed=5, threads=1)
    (tmp_path / "killers.txt").write_text("\n".join(map(str, puzzles)), encoding="utf-16")
    assert [sudoku.count(puzzle) for puzzle in sudoku.read(tmp_path / "killers.txt")] == [1, 1, 1]
    answers = sudoku.solve_many(list(map(str, puzzles)))
    assert answers == [sudoku.solve(str(puzzle)) for puzzle in puzzles] and len(answers[0]) == 36


def test_pictures():
    assert "&lt;b&gt;" in sudoku.svg(EASY, solution=EASY_SOLUTION, title="<b>")
    assert sudoku.png(EASY, pixels=90)[:4] == b"\x89PNG"
    picture = sudoku.png(EASY)
    assert picture == sudoku.png(EASY, pixels=120) and int.from_bytes(picture[16:20]) // 120 == 9
    assert sudoku.pdf([EASY, CLASHING], paper=("6in", "9in"), sections=True)[:4] == b"%PDF"


def test_the_commands_come_with_the_package(tmp_path):
    def run(name, *arguments, **options):
        program = Path(sysconfig.get_path("scripts"), name)
        return subprocess.run([program, *arguments], capture_output=True, text=True, **options)

    solved = run("sudoku", "solve", HARD, CLASHING)
    assert (solved.returncode, solved.stdout) == (1, f"{HARD_SOLUTION}\nno solution\n")
    listed = run("fzn-arcwise", "-a", "-", input="var 1..3: x :: output_var; solve satisfy;")
    assert listed.stdout.count("x = ") == 3
    run("fzn-arcwise", "--install", tmp_path, check=True)
    assert "fzn-arcwise" in (tmp_path / "arcwise.msc").read_text()

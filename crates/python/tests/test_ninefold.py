import doctest
import multiprocessing
import os
import subprocess
import sys
import threading
from pathlib import Path

import ninefold
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[3]
HARD = (ROOT / "datasets/hard.txt").read_text().split()
LOOSE = "1.34567.2.42197356" + "." * 63
SMALLEST = "193456782842197356567238149214365897358719264679824513421683975735941628986572431"
UNSOLVABLE = "12345678." + "........9" + "." * 63
CLASHING = "55" + "." * 79


def numbers(strings):
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in strings])


def test_one_string_gives_plain_values():
    assert ninefold.solve(LOOSE) == (SMALLEST, "multiple")
    assert ninefold.solve(UNSOLVABLE) == (None, "unsolvable")
    assert ninefold.solve(LOOSE, any=True).status == "solved"
    assert ninefold.solve(LOOSE, max_nodes=1) == (None, "gave-up")
    assert ninefold.count(LOOSE, limit=70_000) == (70_000, "multiple")
    assert ninefold.rate(HARD[0]) == (81 - HARD[0].count("."), "locked-candidates", 0, "unique")
    assert ninefold.rate(CLASHING) == (2, None, 0, "invalid")


@pytest.mark.parametrize(
    "wrap", [list, tuple, iter, np.array, lambda strings: pd.Series(strings, dtype=object)]
)
def test_sequences_of_strings(wrap):
    solution, status = ninefold.solve(wrap([LOOSE, UNSOLVABLE, CLASHING] * 5))
    assert solution == [SMALLEST, None, None] * 5
    assert list(status) == ["multiple", "unsolvable", "invalid"] * 5


@pytest.mark.parametrize("dtype", ["uint8", "int8", "int16", "uint32", "int64", "uint64", ">i8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_keep_their_shape(dtype, shape):
    puzzles = numbers([*HARD[:50], UNSOLVABLE]).astype(dtype).reshape(shape)
    solution, status = ninefold.solve(puzzles)
    expected = numbers([*ninefold.solve(HARD[:50]).solution, "." * 81]).reshape(shape)
    assert solution.shape == puzzles.shape and (solution == expected).all()
    assert list(status) == ["unique"] * 50 + ["unsolvable"]


def test_views_single_grids_and_empty_input():
    puzzles = numbers(HARD[:40]).reshape(-1, 9, 9)[::2].transpose(0, 2, 1)
    assert ninefold.verify(puzzles, ninefold.solve(puzzles).solution).right.all()
    for grid in [puzzles[0], puzzles[0].tolist()]:
        solution, status = ninefold.solve(grid)
        assert (solution.shape, status) == ((9, 9), "unique")
    assert ninefold.solve([]).solution == []
    assert ninefold.count(puzzles[:0]).solutions.shape == (0,)


def test_errors_name_the_first_bad_row():
    with pytest.raises(ValueError, match="row 1500: 80 cells"):
        ninefold.solve([*HARD[:1500], LOOSE[1:], *HARD, "?"])
    with pytest.raises(TypeError, match="row 1: expected a string"):
        ninefold.canon(pd.Series([LOOSE, None]))
    for dtype, bad in [("uint8", 10), ("int64", 256), ("int64", -1), ("int16", 257), ("int8", -1)]:
        puzzles = numbers(HARD[:3]).astype(dtype)
        puzzles[2, 10] = bad
        with pytest.raises(ValueError, match="row 2: the number at r2c2"):
            ninefold.rate(puzzles)
    with pytest.raises(ValueError, match="shape"):
        ninefold.solve(np.zeros((4, 80), dtype=int))
    with pytest.raises(TypeError, match="float64"):
        ninefold.solve(np.zeros((9, 9)))
    with pytest.raises(ValueError, match="at least 17 clues and at most 81"):
        ninefold.generate(clues=16)
    with pytest.raises(ValueError, match="2 puzzles and 1 answers"):
        ninefold.verify([LOOSE, LOOSE], [SMALLEST])


def test_verify_says_why():
    right, reason = ninefold.verify([LOOSE] * 4, [SMALLEST, "2" + SMALLEST[1:], "no idea", None])
    assert list(right) == [True, False, False, False]
    assert list(reason[:2]) == [None, "the given 1 at r1c1 was changed to 2"]
    assert reason[2].startswith("the answer is no grid")


def drawn(grid):
    return "\n".join(" ".join(grid[start : start + 9]) for start in range(0, 81, 9))


def test_strings_are_read_as_the_command_reads_a_field():
    prompt = f"Fill this 9x9 grid with 1-9.\n{drawn(LOOSE).replace('.', '_')}\nThink first."
    assert ninefold.solve(prompt) == (SMALLEST, "multiple")
    wrong = "2" + SMALLEST[1:]
    replies = [
        f"First try:\n{drawn(wrong)}\nNo, it is:\n```\n{drawn(SMALLEST)}\n```",
        f"<answer>{SMALLEST}</answer>",
        str(numbers([SMALLEST]).reshape(9, 9).tolist()),
        f"It is {SMALLEST}. Or rather {wrong}.",
        float("nan"),
    ]
    assert list(ninefold.verify([prompt] * 5, replies).right) == [True] * 3 + [False] * 2


@pytest.mark.parametrize("answer", [int(SMALLEST), float(SMALLEST), SMALLEST.encode(), {"a": 1}])
@pytest.mark.parametrize("wrap", [list, pd.Series])
def test_an_answer_of_another_type_raises(answer, wrap):
    advice = "dtype=str" if isinstance(answer, int | float) else "expected a string"
    with pytest.raises(TypeError, match=f"row 0: .*{advice}"):
        ninefold.verify([LOOSE] * 2, wrap([answer] * 2))


def test_lost_zeros_are_named():
    with pytest.raises(ValueError, match="dtype=str"):
        ninefold.solve(("00" + LOOSE[2:]).replace(".", "0").lstrip("0"))


def test_a_mask_hides_cells():
    blanks = numbers(HARD[:4]) == 0
    masked = np.ma.array(numbers(ninefold.solve(HARD[:4]).solution), mask=blanks)
    for puzzles in [masked, list(masked), masked.reshape(4, 9, 9)]:
        assert list(ninefold.rate(puzzles).clues) == list(81 - blanks.sum(axis=1))


def test_numpy_integers_and_ranges_in_text_serve():
    expected = ninefold.generate(3, seed=1, clues=(30, 32))
    assert ninefold.generate(np.int64(3), seed=np.uint8(1), clues="30-32") == expected
    assert ninefold.generate(seed=1, clues=np.int32(30)) == ninefold.generate(seed=1, clues=30)
    assert ninefold.count(LOOSE, limit=np.int64(5), max_nodes=np.int64(999)).solutions == 5


def test_dedupe_keeps_the_first_of_each_class_that_is_not_in_against():
    disguised = ninefold.shuffle(HARD[:20], seed=1)
    kept, is_kept = ninefold.dedupe(HARD[:20] + disguised, against=disguised[:5])
    assert kept == HARD[5:20] and list(is_kept) == [False] * 5 + [True] * 15 + [False] * 20
    assert ninefold.dedupe(HARD[:20] * 2, against=disguised, exact=True).puzzles == HARD[:20]
    array = numbers(HARD[:3] * 2).reshape(-1, 9, 9)
    assert (ninefold.dedupe(array, against=HARD[0]).puzzles == array[1:3]).all()


def test_generate_makes_what_the_command_does():
    assert ninefold.generate(100, seed=3, difficulty="hard") == HARD[:100]
    assert ninefold.generate(seed=3, difficulty="hard") == HARD[0]
    array = ninefold.generate(5, seed=3, difficulty="hard", shape=(9, 9))
    assert (array == numbers(HARD[:5]).reshape(5, 9, 9)).all()
    assert ninefold.generate() != ninefold.generate()


def test_shuffling_keeps_the_class_and_the_solutions_in_step():
    shuffled = ninefold.shuffle(HARD, seed=1)
    assert not set(shuffled) & set(HARD)
    assert ninefold.canon(shuffled) == ninefold.canon(HARD)
    solutions = ninefold.shuffle(ninefold.solve(HARD).solution, seed=1)
    assert ninefold.verify(shuffled, solutions).right.all()


def count_unique(puzzles):
    return int((ninefold.solve(puzzles).status == "unique").sum())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_it_works_after_a_fork():
    assert count_unique(HARD) == len(HARD)
    with multiprocessing.get_context("fork").Pool(2) as workers:
        assert workers.map_async(count_unique, [HARD] * 4).get(timeout=120) == [len(HARD)] * 4


def test_threads_may_call_at_once():
    counts = []
    threads = [threading.Thread(target=lambda: counts.append(count_unique(HARD))) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counts == [len(HARD)] * 4


@pytest.mark.parametrize(
    "endless", ["count('.' * 81, limit=10**18)", "generate(10**6, difficulty='extreme')"]
)
def test_another_thread_can_run_and_interrupt_it(endless):
    script = f"""
import signal, threading, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    ninefold.{endless}
except KeyboardInterrupt:
    print(ninefold.count(['.' * 81] * 20, limit=5).solutions.sum())
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=120, check=True
    )
    assert (ran.stdout.strip(), ran.stderr) == (b"100", b"")


def test_the_examples_in_the_docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert attempted > 0 and failed == 0

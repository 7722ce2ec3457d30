"""Answer selection in a reply, and the share of correctly filled cells."""

import math
from functools import partial

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

SIZES = [4, 9, 16]


def generate_pair(size=9, seed=1):
    puzzle = ninefold.generate(seed=seed, size=size)
    return puzzle, ninefold.solve(puzzle).solution


def relabel_digits(solution):
    """Another valid full board, which differs from `solution` in every cell."""
    symbols = "".join(sorted(set(solution)))
    return solution.translate(str.maketrans(symbols, symbols[1:] + symbols[0]))


def replace_first_blank(puzzle, solution, symbol):
    index = puzzle.index(".")
    return solution[:index] + symbol + solution[index + 1 :]


@pytest.mark.parametrize("size", SIZES)
def test_a_later_board_without_the_givens_is_not_the_answer(size):
    puzzle, solution = generate_pair(size)
    reply = f"Solution:\n{solution}\nThe example was:\n{relabel_digits(solution)}"
    assert ninefold.verify(puzzle, reply) == (True, None)
    assert ninefold.verify(pl.Series([puzzle]), pl.Series([reply])).right.all()


@pytest.mark.parametrize("size", SIZES)
def test_tags_select_the_answer(size):
    puzzle, solution = generate_pair(size)
    other = relabel_digits(solution)
    expected = {
        f"<answer>{solution}</answer>\n{other}": True,
        f"<answer>{other}</answer>\n{solution}": False,
        f"\\boxed{{{solution}}}\n{other}": True,
        f"\\boxed{{{other}}}\n{solution}": False,
        f"<think>{solution}</think>": False,
        f"<think>{other}</think>{solution}": True,
    }
    right, _ = ninefold.verify([puzzle] * len(expected), list(expected))
    assert dict(zip(expected, right, strict=True)) == expected


@pytest.mark.parametrize("size", SIZES)
def test_cell_share_counts_only_blanks(size):
    puzzle, solution = generate_pair(size)
    blank_count, other = puzzle.count("."), relabel_digits(solution)
    answers = [
        solution,
        replace_first_blank(puzzle, solution, other[puzzle.index(".")]),
        replace_first_blank(puzzle, solution, "."),
        "".join(s if p == "." else o for p, s, o in zip(puzzle, solution, other, strict=True)),
        other,
        "no idea",
        None,
    ]
    puzzles = [puzzle] * len(answers)
    scored = ninefold.verify(puzzles, answers, cells=True)
    one_wrong = (blank_count - 1) / blank_count
    assert list(scored.cell_share) == [1, one_wrong, one_wrong, 1, 0, 0, 0]
    assert list(scored.blank_count) == [blank_count] * len(answers)
    right, reason = ninefold.verify(puzzles, answers)
    assert list(scored.right) == list(right) == [True] + [False] * 6
    assert list(scored.reason) == list(reason)


def test_cell_share_is_nan_without_blanks_or_a_unique_solution():
    _, solution = generate_pair()
    unsolvable = "12345678." + "........9" + "." * 63
    puzzles = ["." * 81, solution, unsolvable, "55" + "." * 79]
    scored = ninefold.verify(puzzles, [solution] * 4, cells=True)
    assert list(scored.right) == [True, True, False, False]
    assert np.isnan(scored.cell_share).all() and not scored.blank_count.any()
    assert math.isnan(ninefold.verify("." * 81, solution, cells=True).cell_share)


def test_cell_share_has_the_shape_of_the_input():
    puzzle, solution = generate_pair()
    assert ninefold.verify(puzzle, solution, cells=True) == (True, None, 1.0, puzzle.count("."))
    assert ninefold.verify([], [], cells=True).cell_share.shape == (0,)
    for make_column in [pa.array, pl.Series, partial(pd.Series, dtype="string[pyarrow]")]:
        scored = ninefold.verify(make_column([puzzle] * 2), [solution, None], cells=True)
        assert type(scored.cell_share).__module__ == type(make_column([puzzle])).__module__
        assert np.asarray(scored.cell_share).tolist() == [1, 0]
        assert np.asarray(scored.blank_count).tolist() == [puzzle.count(".")] * 2


def test_cell_share_of_arrays_and_pencil_marks():
    puzzles = np.tile(ninefold.generate(100, seed=1, shape=(81,)), (50, 1))
    solutions = ninefold.solve(puzzles).solution
    is_filled = np.random.default_rng(1).random(puzzles.shape) < 0.5
    answers, is_blank = np.where(is_filled, solutions, 0), puzzles == 0
    expected = (is_filled & is_blank).sum(axis=1) / is_blank.sum(axis=1)
    assert (ninefold.verify(puzzles, answers, cells=True).cell_share == expected).all()
    marks = (puzzles[:5, :, None] == np.arange(1, 10)) | is_blank[:5, :, None]
    assert (ninefold.verify(marks, answers[:5], cells=True).cell_share == expected[:5]).all()

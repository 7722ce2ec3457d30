"""Other sizes, and pencil marks."""

import ninefold
import numpy as np
import pytest

SMALL, ITS_SOLUTION = "1.....2..3.....4", "1243342143122134"


@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_each_size_works_as_strings_and_as_arrays(size):
    strings = ninefold.generate(5, seed=1, size=size)
    for shape in [(size * size,), (size, size)]:
        puzzles = ninefold.generate(5, seed=1, size=size, shape=shape)
        solution, status = ninefold.solve(puzzles)
        assert solution.shape == (5, *shape) and set(status) == {"unique"}
        assert ninefold.verify(strings, solution).right.all()
        assert ninefold.verify(puzzles, ninefold.solve(strings).solution).right.all()
        assert not ninefold.verify(puzzles, solution[::-1]).right[0]
        shuffled = ninefold.shuffle(puzzles, seed=3)
        assert (shuffled != puzzles).any()
        assert ninefold.verify(shuffled, ninefold.shuffle(solution, seed=3)).right.all()
        assert list(ninefold.rate(puzzles).clues) == [len(s) - s.count(".") for s in strings]
    assert ninefold.dedupe(strings * 2, against=strings[:1], exact=True).puzzles == strings[1:]


def test_keywords_settle_what_is_ambiguous():
    assert ninefold.solve(SMALL) == (ITS_SOLUTION, "unique")
    assert ninefold.solve("a.....b..c.....d").solution == "abdccdbadcabbacd"
    assert ninefold.solve("w.....v..u.....t", symbols="wvut").solution == "wvtuutvwtuwvvwut"
    with pytest.raises(ValueError, match="give size=4"):
        ninefold.count("." * 16)
    assert ninefold.count("." * 16, size=4).solutions == 288

    square = np.zeros((16, 16), dtype=int)
    with pytest.raises(ValueError, match="size=16 or size=4"):
        ninefold.solve(square)
    assert ninefold.solve(square, size=16).solution.max() == 16
    assert list(ninefold.count(square, size=4).solutions) == [288] * 16

    tall = ninefold.generate(seed=1, box=(4, 3), clues=90, shape=(12, 12))
    assert ninefold.solve(tall, box="4x3").status == "unique"
    assert ninefold.solve(tall).status == "invalid"


def test_a_grid_that_is_cut_off_is_no_small_board():
    with pytest.raises(ValueError, match="row 0: 16 cells, where a puzzle of 9x9 has 81"):
        ninefold.solve([SMALL, ninefold.generate(seed=1)])


def test_pencil_marks_are_strings_or_booleans():
    puzzles = ninefold.generate(3, seed=1, shape=(9, 9))
    solution = ninefold.solve(puzzles).solution
    digits = np.arange(1, 10)
    marks = (puzzles[..., None] == digits) | (puzzles[..., None] == 0)
    marks &= digits != solution[..., None] % 9 + 1
    assert (ninefold.solve(marks).solution == solution).all()
    assert (ninefold.solve(marks[0]).solution == solution[0]).all()
    assert ninefold.verify(
        ninefold.shuffle(marks, seed=2), ninefold.shuffle(solution, seed=2)
    ).right.all()
    assert (ninefold.dedupe(np.concatenate([marks, marks]), exact=True).puzzles == marks).all()

    text = "".join(np.where(marks[0], digits.astype(str), ".").flat)
    assert ninefold.solve(text).solution == "".join(map(str, solution[0].flat))
    shuffled = ninefold.shuffle(text, seed=2)
    assert [place != "." for place in shuffled] == list(ninefold.shuffle(marks[0], seed=2).flat)
    with pytest.raises(ValueError, match="take any board"):
        ninefold.canon(text)


def test_a_large_board_warns_where_digging_stopped():
    with pytest.warns(UserWarning, match="1 of 1 may have givens to spare"):
        puzzle = ninefold.generate(seed=1, size=25)
    assert ninefold.solve(puzzle, max_nodes=10) == (None, "gave-up")

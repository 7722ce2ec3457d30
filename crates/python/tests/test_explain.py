"""Human techniques."""

import math

import ninefold
import pytest


def test_a_path_leads_to_the_solution_and_has_the_puzzles_rating():
    puzzles = ninefold.generate(20, seed=1, rating=(2.6, 4.4), symmetry="rotate180")
    rated, explained = ninefold.rate(puzzles, human=True), ninefold.explain(puzzles)
    assert ((rated.rating >= 2.6) & (rated.rating <= 4.4)).all()
    assert list(rated.rating) == list(explained.rating)
    assert list(rated.technique) == list(explained.technique)
    for puzzle, steps in zip(puzzles, explained.steps, strict=True):
        cells = list(puzzle)
        for placement in filter(None, (step["placement"] for step in steps)):
            row, column = map(int, placement["cell"][1::2])
            cells[9 * row + column - 10] = str(placement["digit"])
        assert "".join(cells) == ninefold.solve(puzzle).solution


def test_a_hint_comes_after_the_mistakes():
    puzzle = ninefold.generate(seed=1, technique="x-wing", shape=(9, 9))
    assert ninefold.rate(puzzle, human=True)[-2:] == (3.2, "x-wing")
    entries, (row, column) = puzzle.copy(), divmod(int(puzzle.argmin()), 9)
    entries[row, column] = ninefold.solve(puzzle).solution[row, column] % 9 + 1
    hint = ninefold.explain(puzzle, entries, steps=1)
    assert hint.mistakes == [f"{entries[row, column]} in r{row + 1}c{column + 1} is wrong"]
    assert hint.steps == ninefold.explain(puzzle).steps[:1] and math.isnan(hint.rating)
    assert hint.status == "wrong"
    both = ninefold.explain([puzzle, puzzle], [entries, puzzle])
    assert (list(both.status), both.rating[1]) == (["wrong", "unique"], 3.2)


def test_what_has_no_path_says_why():
    explained = ninefold.explain("." * 81)
    assert (explained.steps, explained.technique, explained.status) == ([], None, "multiple")
    with pytest.raises(ValueError, match="for 9x9 grids and pencil marks"):
        ninefold.explain("1.....2..3.....4")
    with pytest.raises(ValueError, match="either a rating or a technique"):
        ninefold.generate(rating=3.2, technique="x-wing")

"""Columns that Arrow holds give what lists give, as columns of their own kind."""

import ninefold
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

PUZZLES = [*ninefold.generate(30, seed=1), "55" + "." * 79, "0" * 81]
PUZZLES.append(f"Solve {PUZZLES[0]}, s'il vous plaît.")

KINDS = {
    "pyarrow": pa.array,
    "sliced": lambda strings: pa.array(["x", *strings], pa.large_string())[1:],
    "chunked": lambda strings: pa.chunked_array([strings[:2], strings[2:]], pa.string_view()),
    "sliced views": lambda strings: pa.array(["x", *strings], pa.string_view())[1:],
    "polars": pl.Series,
    "polars joined": lambda strings: pl.Series(["x", *strings[:2]]).append(pl.Series(strings[2:]))[
        1:
    ],
    "pandas": lambda strings: pd.Series(strings, range(5, 5 + len(strings)), "string[pyarrow]"),
    "pandas arrow": lambda strings: pd.Series(strings, dtype=pd.ArrowDtype(pa.string())),
}


def plain(column):
    values = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
    return [None if pd.isna(value) else value for value in values]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_function_answers_in_kind(kind):
    column, answers = kind(PUZZLES), ninefold.solve(PUZZLES).solution
    for call in [
        ninefold.solve,
        lambda puzzles: ninefold.count(puzzles, limit=5),
        lambda puzzles: ninefold.rate(puzzles, human=True),
        lambda puzzles: ninefold.explain(puzzles, steps=1)[2:],
        lambda puzzles: ninefold.verify(puzzles, kind(answers) if puzzles is column else answers),
        lambda puzzles: [ninefold.shuffle(puzzles, seed=1), ninefold.canon(puzzles)],
        lambda puzzles: ninefold.dedupe(puzzles, against=puzzles[3:5]),
    ]:
        for result, expected in zip(call(column), call(PUZZLES), strict=True):
            assert type(result).__module__.split(".")[0] == type(column).__module__.split(".")[0]
            assert plain(result) == plain(expected)


def test_a_pandas_column_keeps_its_index():
    column = KINDS["pandas"](PUZZLES)
    assert all(result.index.equals(column.index) for result in ninefold.solve(column))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_other_kinds_of_puzzle_and_damage(kind):
    assert plain(ninefold.solve(kind(["A.....B..C.....D"] * 3)).solution)[0] == "ABDCCDBADCABBACD"
    marks = ["1.3456789" + "123456789" * 80] * 3
    assert plain(ninefold.shuffle(kind(marks), seed=1)) == ninefold.shuffle(marks, seed=1)
    assert plain(ninefold.solve(kind(marks)).solution) == ninefold.solve(marks).solution
    with pytest.raises(TypeError, match="row 2"):
        ninefold.solve(kind([*PUZZLES[:2], None]))
    with pytest.raises(ValueError, match="row 2: 3 cells"):
        ninefold.solve(kind([*PUZZLES[:2], "123"]))

"""Every row and field that `csv`, `json`, pandas, polars or NumPy writes must survive `solve`.

These tests run the binary that NINEFOLD names, or else the debug build.
"""

import csv
import io
import json
import os
import random
import shutil
import subprocess
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

ROOT = Path(__file__).parents[3]
SEEDS = range(12)
OUTPUT_FORMATS = ["csv", "jsonl"]
RESULT_COLUMNS = ["puzzle", "status", "solution", "line", "error"]
TEXT_COLUMNS = ["note", "source", "título", "author name"]
PUZZLES = (ROOT / "datasets/easy.txt").read_text().split()[:200]

UNQUOTED_FRAGMENTS = [
    *["", " ", "  padded  ", "word", "two words", "end", "null", "NaN", "7", "007", "3.50"],
    *["#", "# Title", "#7", "//", "// comment", "/* comment */", "```", "```python", "---"],
    *["- item", "=1+1", "@name", "[Puzzle]", "Puzzle 1", "<b>", "{", "}", "[", "]", "[1]"],
    *["'", "it's", "\\", "\\n", ";", "|", ":", "a;b;c", "| a | b |"],
    *["é", "数独", "🙂", "“curly”", "\u00a0", "\u2028", "\u0085", "\ufeff"],
]
# These need quotes in CSV or TSV.
QUOTED_FRAGMENTS = [
    *['"', '""', '"quoted"', '5" wide', '","', '\\"', '{"key": "value"}', ",", "a,b,c", "\t"],
    *["\n", "\n\n", "\r\n", "\r", "one\ntwo", "\n# Title\n", "\n// comment\n", "\nend\n"],
    *["```\ncode\n```", "a,b\nc,d\n", "line\n" * 12],
]
FRAGMENTS = UNQUOTED_FRAGMENTS + QUOTED_FRAGMENTS


@pytest.fixture(scope="module")
def binary():
    target_directory = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    path = ROOT / (os.environ.get("NINEFOLD") or target_directory / "debug/ninefold")
    # `which` adds the .exe suffix on Windows.
    executable = shutil.which(path.name, path=path.parent)
    assert executable, f"{path} is not an executable; run `cargo build` or set NINEFOLD"
    return executable


def generate_rows(seed, fragments=FRAGMENTS):
    """A table with a puzzle column, 1 to 4 text columns and sometimes an id, in random order."""
    rng = random.Random(seed)
    columns = ["puzzle", *rng.sample(TEXT_COLUMNS, rng.randint(1, 4)), *["id"] * rng.randint(0, 1)]
    rng.shuffle(columns)
    blank = rng.choice(".0")
    rows = []
    # 150 rows exceed the 100 records from which the output's header is sampled.
    for index, puzzle in enumerate(rng.sample(PUZZLES, [1, 2, 5, 12, 40, 150][seed % 6])):
        row = {
            name: "".join(rng.choices(fragments, k=rng.choice([1, 1, 2, 4]))) for name in columns
        }
        row["puzzle"] = puzzle.replace(".", blank)
        if "id" in row:
            row["id"] = index
        rows.append(row)
    return rows


def choose_quoting(rows):
    """Older `csv` modules leave a lone CR unquoted if lines end in LF, which is invalid CSV."""
    texts = [str(value) for row in rows for value in row.values()]
    has_lone_cr = any("\r" in text and "\n" not in text for text in texts)
    return csv.QUOTE_NONNUMERIC if has_lone_cr else csv.QUOTE_MINIMAL


def write_csv(path, rows, encoding="utf-8", **options):
    with path.open("w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)


def write_json(path, rows, **options):
    path.write_text(json.dumps(rows, **options), encoding="utf-8")


def write_json_lines(path, rows, **options):
    path.write_text("".join(json.dumps(row, **options) + "\n" for row in rows), encoding="utf-8")


def write_pandas_csv(path, rows, **options):
    pd.DataFrame(rows).to_csv(path, index=False, quoting=choose_quoting(rows), **options)


def write_pandas_json(path, rows, **options):
    pd.DataFrame(rows).to_json(path, **options)


# The suffix of each key is the file's extension.
TABLE_WRITERS = {
    "csv.csv": write_csv,
    "csv-quote-all.csv": partial(write_csv, quoting=csv.QUOTE_ALL),
    "csv-semicolon.csv": partial(write_csv, delimiter=";"),
    "csv-bom.csv": partial(write_csv, encoding="utf-8-sig"),
    "csv-tab.tsv": partial(write_csv, delimiter="\t"),
    "json.json": write_json,
    "json-indented.json": partial(write_json, indent=2, ensure_ascii=False),
    "json-lines.jsonl": write_json_lines,
    "json-lines-utf8.jsonl": partial(write_json_lines, ensure_ascii=False),
    "pandas.csv": write_pandas_csv,
    "pandas-tab.tsv": partial(write_pandas_csv, sep="\t"),
    "pandas-records.json": partial(write_pandas_json, orient="records"),
    "pandas-lines.jsonl": partial(write_pandas_json, orient="records", lines=True),
    "pandas-split.json": partial(write_pandas_json, orient="split"),
    "pandas-columns.json": partial(write_pandas_json, orient="columns"),
    "polars.csv": lambda path, rows: pl.DataFrame(rows).write_csv(path),
    "polars.ndjson": lambda path, rows: pl.DataFrame(rows).write_ndjson(path),
    "polars.json": lambda path, rows: pl.DataFrame(rows).write_json(path),
}


def run_solve(binary, path, output_format):
    """The records that `ninefold solve` writes for `path`, as dicts."""
    command = [binary, "solve", path, "--format", output_format]
    process = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert process.returncode == 0, process.stderr.decode(errors="replace")
    if output_format == "jsonl":
        return [json.loads(line) for line in process.stdout.splitlines()]
    header, *records = csv.reader(io.StringIO(process.stdout.decode(), newline=""), strict=True)
    assert len(set(header)) == len(header)
    return [dict(zip(header, record, strict=True)) for record in records]


def to_text(value):
    return "" if value is None else str(value)


def escape_formula(text):
    """`text` as CSV output has it: with an apostrophe first if a spreadsheet would evaluate it.

    Signed numbers are exempt, but no fragment starts with one.
    """
    is_formula = text.startswith(("\t", "\r")) or text.strip().startswith(("=", "@", "-"))
    return "'" + text if is_formula else text


def assert_solved(record, puzzle):
    assert (record["puzzle"], record["status"]) == (puzzle.replace("0", "."), "unique")
    assert not record["error"]
    pairs = zip(record["puzzle"], record["solution"], strict=True)
    assert all(digit != "." and given in (".", digit) for given, digit in pairs)


def assert_table_preserved(binary, path, rows, output_format):
    records = run_solve(binary, path, output_format)
    assert len(records) == len(rows)
    for record, row in zip(records, rows, strict=True):
        assert_solved(record, row["puzzle"])
        expected = {name: value for name, value in row.items() if name != "puzzle"}
        if output_format == "csv":
            expected = {name: escape_formula(to_text(value)) for name, value in expected.items()}
        elif path.suffix in (".csv", ".tsv"):
            expected = {name: to_text(value) for name, value in expected.items()}
        actual = {name: value for name, value in record.items() if name not in RESULT_COLUMNS}
        assert list(actual.items()) == list(expected.items())


def assert_puzzles_preserved(binary, path, puzzles, output_format):
    records = run_solve(binary, path, output_format)
    assert len(records) == len(puzzles)
    for record, puzzle in zip(records, puzzles, strict=True):
        assert_solved(record, puzzle)
        assert list(record) == RESULT_COLUMNS


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("file_name", TABLE_WRITERS)
def test_random_table_is_preserved(binary, tmp_path, file_name, seed, output_format):
    # Each writer gets different tables.
    rows = generate_rows(seed + len(SEEDS) * list(TABLE_WRITERS).index(file_name))
    TABLE_WRITERS[file_name](tmp_path / file_name, rows)
    assert_table_preserved(binary, tmp_path / file_name, rows, output_format)


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("file_name", TABLE_WRITERS)
def test_each_fragment_is_preserved_as_first_and_last_field(
    binary, tmp_path, file_name, output_format
):
    rows = [
        {"note": fragment, "puzzle": puzzle, "source": fragment}
        for fragment, puzzle in zip(FRAGMENTS, PUZZLES, strict=False)
    ]
    TABLE_WRITERS[file_name](tmp_path / file_name, rows)
    assert_table_preserved(binary, tmp_path / file_name, rows, output_format)


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_unnamed_pandas_index_is_preserved(binary, tmp_path, seed, output_format):
    rows, path = generate_rows(seed), tmp_path / "input.csv"
    pd.DataFrame(rows).to_csv(path, quoting=choose_quoting(rows))
    expected = [{"column1": index, **row} for index, row in enumerate(rows)]
    assert_table_preserved(binary, path, expected, output_format)


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("file_name", TABLE_WRITERS)
def test_missing_values_are_preserved(binary, tmp_path, file_name, output_format):
    rows = [
        {"note": note, "puzzle": puzzle, "source": None}
        for note, puzzle in zip([None, "# Title", None, ""], PUZZLES, strict=False)
    ]
    TABLE_WRITERS[file_name](tmp_path / file_name, rows)
    assert_table_preserved(binary, tmp_path / file_name, rows, output_format)


def to_array(puzzles):
    return np.array([[int(cell) for cell in puzzle.replace(".", "0")] for puzzle in puzzles])


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)], ids=["flat", "square"])
@pytest.mark.parametrize("dtype", ["u1", "i1", "<i2", ">u2", "<i4", "<i8", ">i8", "<f4", ">f8"])
def test_numeric_npy_is_preserved(binary, tmp_path, dtype, shape, order, output_format):
    rng = random.Random(f"{dtype} {shape} {order}")
    puzzles = rng.sample(PUZZLES, rng.choice([1, 2, 9, 81, 150]))
    np.save(tmp_path / "input.npy", to_array(puzzles).reshape(shape).astype(dtype, order=order))
    assert_puzzles_preserved(binary, tmp_path / "input.npy", puzzles, output_format)


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("dtype", ["S81", "S100", "<U81", ">U81", "<U100"])
def test_string_npy_is_preserved(binary, tmp_path, dtype, output_format):
    np.save(tmp_path / "input.npy", np.array(PUZZLES, dtype=dtype))
    assert_puzzles_preserved(binary, tmp_path / "input.npy", PUZZLES, output_format)


SAVETXT_OPTIONS = {
    "default.txt": {},
    "integers.txt": {"fmt": "%d"},
    "packed.txt": {"fmt": "%d", "delimiter": ""},
    "commented.txt": {"fmt": "%d", "header": "Title\nsecond line", "footer": "end"},
    "integers.csv": {"fmt": "%d", "delimiter": ","},
    "floats.csv": {"delimiter": ","},
    "decimals.tsv": {"fmt": "%.1f", "delimiter": "\t"},
}


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("row_count", [1, 9, 150])
@pytest.mark.parametrize("file_name", SAVETXT_OPTIONS)
def test_numeric_savetxt_is_preserved(binary, tmp_path, file_name, row_count, output_format):
    puzzles = random.Random(row_count).sample(PUZZLES, row_count)
    np.savetxt(tmp_path / file_name, to_array(puzzles), **SAVETXT_OPTIONS[file_name])
    assert_puzzles_preserved(binary, tmp_path / file_name, puzzles, output_format)


@pytest.mark.parametrize("output_format", OUTPUT_FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("suffix", "delimiter"), [("csv", ","), ("tsv", "\t")], ids=["csv", "tsv"])
def test_savetxt_table_is_preserved(binary, tmp_path, suffix, delimiter, seed, output_format):
    # savetxt never quotes, so it cannot write QUOTED_FRAGMENTS as fields.
    rows, path = generate_rows(seed, UNQUOTED_FRAGMENTS), tmp_path / f"input.{suffix}"
    table = np.array([list(rows[0]), *(list(row.values()) for row in rows)], dtype=object)
    np.savetxt(path, table, fmt="%s", delimiter=delimiter, encoding="utf-8")
    assert_table_preserved(binary, path, rows, output_format)

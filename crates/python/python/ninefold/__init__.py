"""Very fast Sudoku for strings and NumPy arrays.

Every function takes one string, a sequence of strings such as a pandas column, or an array of
integers with the shape (9, 9), (n, 81) or (n, 9, 9), in which 0 is a blank. Grids come back in the
same form. A string may hold its puzzle in any layout that the command reads, even within prose.
Other results are plain values for one puzzle, and arrays for several. A column of strings that Arrow
holds, for pandas, polars or pyarrow, gets columns of its own kind, which is far quicker.

Other sizes, from 4x4 to 25x25, are taken in the same forms, and so are pencil marks: as strings, or
as booleans with one more axis of nine. A call takes one size. `size`, `box` and `symbols` say what
would otherwise be recognised, as in size=6, box=(3, 2) or symbols="ABCDEF".

A puzzle that cannot be read raises ValueError or TypeError, naming its row from 0.
"""

import json
import operator
import secrets
import warnings
from typing import Any, Literal, NamedTuple, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._shapes import Batch as _Batch
from ._shapes import Box, Puzzles
from ._shapes import notation as _notation

__version__ = _native.VERSION
__all__ = [
    "Counted",
    "Deduped",
    "Explained",
    "HumanRated",
    "Puzzles",
    "Rated",
    "Scored",
    "Solved",
    "Verified",
    "canon",
    "count",
    "dedupe",
    "explain",
    "generate",
    "rate",
    "shuffle",
    "solve",
    "verify",
]

_HAS_SOLUTION = np.isin(_native.STATUSES, ["unique", "multiple", "solved"])


class Solved(NamedTuple):
    """What `solve` gives. A missing solution is None among strings, and zeros in an array."""

    solution: Any
    status: Any


class Counted(NamedTuple):
    """What `count` gives. The number is 0 where the status is "invalid" or "gave-up"."""

    solutions: Any
    status: Any


class Verified(NamedTuple):
    """What `verify` gives. The reason is None where the answer is right."""

    right: Any
    reason: Any


class Scored(NamedTuple):
    """The result of `verify` with `cells=True`.

    `cell_share` is the fraction of the puzzle's `blank_count` blanks that are filled correctly. It is
    NaN, and `blank_count` is 0, unless the puzzle has blanks and a unique solution.
    """

    right: Any
    reason: Any
    cell_share: Any
    blank_count: Any


class Deduped(NamedTuple):
    """What `dedupe` gives: the puzzles that are kept, and for each puzzle whether it is."""

    puzzles: Any
    is_kept: Any


class Rated(NamedTuple):
    """What `rate` gives. Unless the status is "unique", the grade is None and the score 0."""

    clues: Any
    grade: Any
    score: Any
    status: Any


class HumanRated(NamedTuple):
    """What `rate` gives with `human`. Without one solution, the rating is NaN and the technique None."""

    clues: Any
    grade: Any
    score: Any
    status: Any
    rating: Any
    technique: Any


class Explained(NamedTuple):
    """What `explain` gives: for each puzzle, a list of steps and a list of the player's mistakes.

    The rating is NaN, and the technique None, unless the steps go from the givens to the solution.
    The status is "wrong" where there are mistakes.
    """

    steps: Any
    mistakes: Any
    rating: Any
    technique: Any
    status: Any


def solve(
    puzzles: Puzzles,
    *,
    any: bool = False,
    max_nodes: int | None = None,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Solved:
    """Solve each puzzle.

    The status is "unique"; "multiple", with the smallest solution, or above 9x9 the solver's first;
    "unsolvable"; "invalid", if givens clash; or "gave-up", past `max_nodes`. With `any`, the search
    stops at whichever solution comes first, and its status is "solved".
    """
    batch = _Batch.of(puzzles, size, box, symbols)
    grids, status = _native.solve(batch.rows, batch.notation, any, max_nodes)
    present = _HAS_SOLUTION.take(status) if batch.array_shape is None else None
    return Solved(batch.grids(grids, present), batch.names(_native.STATUSES, status))


def count(
    puzzles: Puzzles,
    *,
    limit: int = 1_000_000,
    max_nodes: int | None = None,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Counted:
    """Count each puzzle's solutions, stopping at `limit`."""
    if limit < 1:
        raise ValueError("the limit must be at least 1")
    batch = _Batch.of(puzzles, size, box, symbols)
    status, solutions = (
        _native.count(batch.rows, batch.notation, limit, max_nodes)[1].reshape(-1, 2).T
    )
    return Counted(batch.values(solutions), batch.names(_native.STATUSES, status))


@overload
def verify(
    puzzles: Puzzles,
    answers: Puzzles | None,
    *,
    cells: Literal[False] = False,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Verified: ...
@overload
def verify(
    puzzles: Puzzles,
    answers: Puzzles | None,
    *,
    cells: Literal[True],
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Scored: ...
@overload
def verify(
    puzzles: Puzzles,
    answers: Puzzles | None,
    *,
    cells: bool,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Verified | Scored: ...
def verify(
    puzzles: Puzzles,
    answers: Puzzles | None,
    *,
    cells: bool = False,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Verified | Scored:
    """Check each answer. Any valid completion is right.

    In a string, the answer is the board in the last <answer> or \\boxed{}, else the last full board
    that keeps most of the puzzle's givens, else the last full board. Text in <think> is ignored. A
    string with no full board is wrong, and so is a missing answer. Any other type raises TypeError.

    `cells=True` also solves each puzzle, and adds `cell_share` and `blank_count` to the result.
    """
    batch = _Batch.of(puzzles, size, box, symbols)
    right, reason = np.ones(len(batch), dtype=bool), np.full(len(batch), None, dtype=object)
    proposed = batch.answers("" if answers is None else answers)
    (_, counts), wrong_rows = _native.verify(batch.rows, batch.notation, proposed, cells)
    for row, message in wrong_rows:
        right[row], reason[row] = False, message
    verified = Verified(batch.values(right), batch.values(reason))
    if not cells:
        return verified
    blank_count, correct_count = counts.reshape(-1, 2).T
    cell_share = correct_count / np.where(blank_count > 0, blank_count, np.nan)
    return Scored(*verified, batch.values(cell_share), batch.values(blank_count))


@overload
def rate(
    puzzles: Puzzles,
    *,
    human: Literal[False] = False,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Rated: ...
@overload
def rate(
    puzzles: Puzzles,
    *,
    human: Literal[True],
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> HumanRated: ...
def rate(
    puzzles: Puzzles,
    *,
    human: bool = False,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Rated | HumanRated:
    """Give each puzzle its clue count, its grade and its search-effort score.

    The grade is "naked-singles", "hidden-singles", "locked-candidates" or "guessing". `human` adds
    the rating on the scale of Sudoku Explainer, and the technique of the hardest step. Beyond that
    scale, the technique is "trial" and the rating a lower bound.
    """
    batch = _Batch.of(puzzles, size, box, symbols)
    by_people = (
        _ratings(batch, _native.rate_human(batch.rows, batch.notation)[1]) if human else None
    )
    status, clues, grade, score = _native.rate(batch.rows, batch.notation)[1].reshape(-1, 4).T
    grades, statuses = batch.names(_native.GRADES, grade), batch.names(_native.STATUSES, status)
    rated = Rated(batch.values(clues), grades, batch.values(score), statuses)
    return rated if by_people is None else HumanRated(*rated, *by_people)


def explain(
    puzzles: Puzzles,
    entries: Puzzles | None = None,
    *,
    steps: int | None = None,
    symbols: str | None = None,
) -> Explained:
    """Solve each 9x9 puzzle as a person would, in at most `steps` steps. One step is a hint.

    A step is a dict, as `ninefold explain` writes it in JSON, with its sentence as "text". `entries`
    are a player's grids. Their wrong digits are named, and the steps go on from the right ones.
    """
    if steps is not None and steps < 1:
        raise ValueError("steps must be at least 1")
    batch = _Batch.of(puzzles, symbols=symbols)
    entered = None if entries is None else batch.answers(entries)
    (_, numbers), told = _native.explain(batch.rows, batch.notation, entered, steps)
    paths: list[Any] = [[] for _ in range(len(batch))]
    mistakes: list[Any] = [[] for _ in range(len(batch))]
    for row, faults, path in told:
        paths[row], mistakes[row] = json.loads(path), faults
    is_wrong = [bool(faults) for faults in mistakes]
    places = np.where(is_wrong, len(_native.STATUSES), numbers[::3])
    status = batch.names([*_native.STATUSES, "wrong"], places)
    if batch.is_single:
        paths, mistakes = paths[0], mistakes[0]
    return Explained(paths, mistakes, *_ratings(batch, numbers), status)


def _ratings(batch: _Batch, numbers: NDArray[np.int64]) -> tuple[Any, Any]:
    """The ratings and the techniques."""
    _, tenths, technique = numbers.reshape(-1, 3).T
    rating = np.where(tenths < 0, np.nan, tenths / 10)
    return batch.values(rating), batch.names(_native.TECHNIQUES, technique)


def shuffle(
    puzzles: Puzzles,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Any:
    """Replace each puzzle by a random equivalent one.

    What happens to a row depends only on the seed and its position, so solutions that are shuffled
    with the same seed match their shuffled puzzles.
    """
    batch = _Batch.of(puzzles, size, box, symbols)
    return batch.puzzles(_native.shuffle(batch.rows, batch.notation, _or_random(seed)))


def canon(puzzles: Puzzles) -> Any:
    """Give each 9x9 grid its minimal-lexicographic form, which equivalent grids share."""
    batch = _Batch.of(puzzles)
    return batch.grids(_native.canon(batch.rows, batch.notation))


def dedupe(
    puzzles: Puzzles,
    *,
    against: Puzzles = (),
    exact: bool = False,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
) -> Deduped:
    """Keep the first of each set of equivalent puzzles, unless one like it is in `against`.

    With `exact`, only puzzles with the same digits in the same cells are alike. Other sizes and
    pencil marks need that.
    """
    batch = _Batch.of(puzzles, size, box, symbols)
    others = _Batch.of(against, size, box, symbols)
    is_kept = _native.dedupe((batch.rows, batch.notation), (others.rows, others.notation), exact)
    return Deduped(batch.select(is_kept), batch.values(is_kept))


def generate(
    n: int | None = None,
    *,
    seed: int | None = None,
    difficulty: Literal["easy", "medium", "hard", "expert", "extreme"] | None = None,
    clues: SupportsIndex | tuple[int, int] | str | None = None,
    symmetry: str = "none",
    kind: Literal["unique", "multiple", "unsolvable"] = "unique",
    shape: tuple[int, ...] | None = None,
    size: int | None = None,
    box: Box = None,
    rating: float | tuple[float, float] | str | None = None,
    technique: str | None = None,
) -> Any:
    """Make one puzzle, or `n` of them: the same as `ninefold generate` makes from the same seed.

    `clues` is a number, a pair, or text such as "30-32", and so is `rating`. A `technique`, such as
    "x-wing", is that of the hardest step.

    They are strings, or an array if each one's `shape` is given, such as (81,) or (9, 9).
    Above 9x9, digging stops where a proof is too dear, and a warning says how often it did.
    """
    notation = _notation([], size, box)
    side = notation.side
    if shape not in [None, (side * side,), (side, side)]:
        raise ValueError(f"the shape must be ({side * side},) or ({side}, {side}), not {shape}")
    if isinstance(clues, tuple | list):
        clues = "-".join(str(operator.index(number)) for number in clues)
    elif clues is not None and not isinstance(clues, str):
        clues = str(operator.index(clues))
    wishes = {"kind": kind, "symmetry": symmetry, "clues": clues, "difficulty": difficulty}
    total, seed = 1 if n is None else n, _or_random(seed)
    if rating is None and technique is None:
        grids, cut_short = _native.generate(total, seed, notation, wishes)
    elif side != 9 or rating is not None and technique is not None:
        raise ValueError("give either a rating or a technique, and only for 9x9")
    else:
        ratings = "-".join(map(str, rating)) if isinstance(rating, tuple | list) else str(rating)
        wanted = None if rating is None else ratings
        grids, cut_short = _native.make_to_order(total, seed, wishes, wanted, technique or "")
    if cut_short.any():
        warnings.warn(
            f"{cut_short.sum()} of {len(cut_short)} may have givens to spare: "
            "digging stopped where a proof was too dear",
            stacklevel=2,
        )
    array_shape = shape if shape is None or n is None else (n, *shape)
    return _Batch((), notation, n is None, array_shape).grids(grids)


def _or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed

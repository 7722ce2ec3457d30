from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Column: TypeAlias = tuple[NDArray[np.int64], NDArray[np.uint8]]
_Views: TypeAlias = tuple[NDArray[np.uint8], list[NDArray[np.uint8]]]
_Input: TypeAlias = _Column | _Views | tuple[str, ...] | NDArray[np.uint8] | NDArray[np.int64]
_Arrays: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.int64]]

VERSION: str
STATUSES: list[str]
GRADES: list[str]
TECHNIQUES: list[str]

class Notation:
    def __init__(
        self,
        strings: list[str],
        size: int | None,
        box_shape: str | None,
        symbols: str | None,
        marks: bool,
    ) -> None: ...
    @property
    def side(self) -> int: ...
    @property
    def has_marks(self) -> bool: ...
    def to_strings(
        self, rows: NDArray[np.uint8], are_marks: bool, present: NDArray[np.bool_] | None
    ) -> list[str | None]: ...

def solve(puzzles: _Input, notation: Notation, any: bool, max_nodes: int | None) -> _Arrays: ...
def count(puzzles: _Input, notation: Notation, limit: int, max_nodes: int | None) -> _Arrays: ...
def verify(
    puzzles: _Input, notation: Notation, answers: _Input, counts_cells: bool
) -> tuple[_Arrays, list[tuple[int, str]]]: ...
def rate(puzzles: _Input, notation: Notation) -> _Arrays: ...
def shuffle(puzzles: _Input, notation: Notation, seed: int) -> NDArray[np.uint8]: ...
def canon(puzzles: _Input, notation: Notation) -> NDArray[np.uint8]: ...
def dedupe(
    puzzles: tuple[_Input, Notation], against: tuple[_Input, Notation], exact: bool
) -> NDArray[np.bool_]: ...
def generate(
    count: int, seed: int, notation: Notation, wishes: dict[str, str | None]
) -> _Arrays: ...
def rate_human(puzzles: _Input, notation: Notation) -> _Arrays: ...
def explain(
    puzzles: _Input, notation: Notation, entries: _Input | None, steps: int | None
) -> tuple[_Arrays, list[tuple[int, list[str], str]]]: ...
def make_to_order(
    count: int, seed: int, wishes: dict[str, str | None], rating: str | None, technique: str
) -> _Arrays: ...

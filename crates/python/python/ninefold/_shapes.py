"""Puzzles in whatever shape the caller has them, and results in the same shape."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._columns import Column

Puzzles = str | Iterable[str] | NDArray[np.integer[Any]] | NDArray[np.bool_]
Box = tuple[int, int] | str | None
Rows = tuple[Any, ...] | NDArray[np.uint8] | NDArray[np.int64]

_SIDES = [side for side in range(4, 26) if any(side % rows == 0 for rows in range(2, side))]
_SAMPLED_STRINGS = 100


@dataclass
class Batch:
    """Rows for the native module, and the shape that they came in."""

    rows: Rows
    notation: _native.Notation
    is_single: bool
    # Of an array, the shape of the grids. Pencil marks have one more axis, which is not in this.
    array_shape: tuple[int, ...] | None = None
    column: Column | None = None

    @classmethod
    def of(
        cls, puzzles: Puzzles, size: int | None = None, box: Box = None, symbols: str | None = None
    ) -> "Batch":
        if isinstance(puzzles, str):
            return cls((puzzles,), notation([puzzles], size, box, symbols), is_single=True)
        # A missing puzzle is an error, which the way for strings names.
        if (column := Column.of(puzzles)) and not column.strings.null_count:
            found = notation(column.strings[:_SAMPLED_STRINGS].to_pylist(), size, box, symbols)
            return cls(column.buffers(), found, is_single=False, column=column)
        given = _strings_or_array(column.strings.to_pylist() if column else puzzles)
        if isinstance(given, tuple):
            sample = [row for row in given[:_SAMPLED_STRINGS] if isinstance(row, str)]
            return cls(given, notation(sample, size, box, symbols), is_single=False)
        if given.dtype.kind == "b":
            if (
                given.shape[-3:] != (9, 9, 9)
                and given.shape[-2:] != (81, 9)
                or size not in (None, 9)
            ):
                raise TypeError(
                    "expected strings or an array of integers, and got bool; "
                    "pencil marks have the shape (9, 9, 9), (n, 81, 9) or (n, 9, 9, 9)"
                )
            shape, size = given.shape[:-1], 9
        else:
            shape = given.shape
        if size is None and box is not None:
            size = notation([], None, box).side
        side, is_single = _side_of(shape, size)
        found = notation([], side, box, marks=given.dtype.kind == "b")
        return cls(_flat(given), found, is_single, shape)

    def __len__(self) -> int:
        if self.array_shape is None:
            return len(self.column.strings if self.column else self.rows)
        return 1 if self.is_single else self.array_shape[0]

    def answers(self, answers: Puzzles) -> Rows:
        """Answers to these puzzles. Each None, NaN or pandas.NA becomes an empty string."""
        if column := Column.of(answers):
            return column.buffers()
        given = _strings_or_array(answers)
        if isinstance(given, tuple):
            return tuple(
                row if isinstance(row, str) or not _is_missing(row) else "" for row in given
            )
        if given.dtype.kind == "b":
            raise TypeError("expected strings or an array of integers, and got bool")
        _side_of(given.shape, self.notation.side)
        return _flat(given)

    def select(self, chosen: NDArray[np.bool_]) -> Any:
        """The chosen rows as they were given: a list of strings, or an array of puzzles."""
        if self.column:
            return self.column.select(chosen)
        if isinstance(self.rows, tuple):
            return list(compress(self.rows, chosen.tolist()))
        shape = (self.array_shape or ())[0 if self.is_single else 1 :]
        if self.notation.has_marks:
            return self.rows.reshape(-1, *shape, 9)[chosen].astype(bool)
        return self.rows.reshape(-1, *shape)[chosen].astype(np.uint8)

    def grids(self, flat: NDArray[np.uint8], present: NDArray[np.bool_] | None = None) -> Any:
        """Grids, such as solutions, in the form that the puzzles came in."""
        if self.column:
            return self.column.lines(flat, present)
        if self.array_shape is not None:
            return flat.reshape(self.array_shape)
        return self._strings(self.notation.to_strings(flat, False, present))

    def puzzles(self, flat: NDArray[np.uint8]) -> Any:
        """The same for puzzles, which may be pencil marks."""
        if self.column or not self.notation.has_marks:
            return self.grids(flat)
        if self.array_shape is not None:
            return flat.view(bool).reshape(*self.array_shape, 9)
        return self._strings(self.notation.to_strings(flat, True, None))

    def values(self, values: NDArray[Any]) -> Any:
        if self.column:
            return self.column.values(values)
        return values.item() if self.is_single else values

    def names(self, names: list[str], places: NDArray[np.int64]) -> Any:
        """The name at each place, or None at -1."""
        if self.column:
            return self.column.names(names, places)
        if self.is_single:
            return [*names, None][places.item()]
        return np.array([*names, None], dtype=object).take(places)

    def _strings(self, strings: list[str | None]) -> Any:
        return strings[0] if self.is_single else strings


def notation(
    strings: list[str], size: int | None, box: Box, symbols: str | None = None, marks: bool = False
) -> _native.Notation:
    shape = box if box is None or isinstance(box, str) else "x".join(map(str, box))
    return _native.Notation(strings, size, shape, symbols, marks)


def _strings_or_array(puzzles: Puzzles) -> tuple[Any, ...] | NDArray[Any]:
    if isinstance(puzzles, str):
        return (puzzles,)
    given: Any = np.ma.asarray(puzzles) if hasattr(puzzles, "__array__") else tuple(puzzles)
    if isinstance(given, np.ndarray) and given.ndim == 1 and not _are_cells(given):
        given = tuple(given.tolist() if np.ma.is_masked(given) else np.asarray(given).tolist())
    if isinstance(given, tuple):
        if not (given and isinstance(given[0], list | tuple | np.ndarray) or _is_flat(given)):
            return given
        given = np.ma.asarray(given)
    if given.dtype.kind not in "iub":
        raise TypeError(f"expected strings or an array of integers, and got {given.dtype}")
    array: NDArray[Any] = given.filled(0)
    return array


def _side_of(shape: tuple[int, ...], size: int | None) -> tuple[int, bool]:
    """The side of the boards in an array, and whether it is just one board."""
    readings = [
        (side, is_single)
        for side in ([size] if size else _SIDES)
        for is_single in (True, False)
        if shape[0 if is_single else 1 :] in [(side, side), (side * side,)]
    ]
    if len(readings) > 1:
        raise ValueError(f"the shape {shape} is one board or 16; give size=16 or size=4")
    if not readings:
        side = size or 9
        raise ValueError(
            f"expected a shape such as ({side}, {side}), (n, {side * side}) "
            f"or (n, {side}, {side}), not {shape}"
        )
    return readings[0]


def _flat(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "b":
        array = array.view(np.uint8)
    # Narrower numbers are clipped and not wrapped, so that a bad one stays bad.
    if array.dtype not in (np.dtype(np.uint8), np.dtype(np.int64)):
        array = array.clip(0 if array.dtype.kind == "u" else -1, 100).astype(np.uint8)
    return np.require(array, requirements=("C", "A")).reshape(-1)


def _is_board_length(length: int) -> bool:
    return math.isqrt(length) in _SIDES and math.isqrt(length) ** 2 == length


def _are_cells(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "iu" and _is_board_length(len(array))


def _is_flat(items: tuple[Any, ...]) -> bool:
    """Whether these are the cells of one puzzle."""
    is_cell = (isinstance(number, int | np.integer) and number < 100 for number in items)
    return _is_board_length(len(items)) and all(is_cell)


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ == "NAType"

"""Columns of strings that Arrow holds, for pandas, polars or pyarrow itself.

They are read and written as whole buffers, so no Python string is made. None of those packages is
needed, or imported, unless such a column is given.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass
class Column:
    """Strings in Arrow's layout, and the way from an Arrow array to the caller's kind of column."""

    strings: Any
    wrap: Callable[[Any], Any]
    given: Any

    @classmethod
    def of(cls, given: Any) -> "Column | None":
        package = type(given).__module__.partition(".")[0]
        if package not in ("pyarrow", "polars", "pandas") or not find_spec("pyarrow"):
            return None
        arrow, module = import_module("pyarrow"), sys.modules[package]
        wrap: Callable[[Any], Any]
        if isinstance(given, arrow.Array | arrow.ChunkedArray):
            array, wrap = given, lambda array: array
        elif package == "polars" and isinstance(given, module.Series):
            array, wrap = (
                given.to_arrow(compat_level=module.CompatLevel.newest()),
                module.from_arrow,
            )
        elif package == "pandas" and isinstance(given, module.Series) and _is_in_arrow(given):
            array, wrap = arrow.array(given), lambda array: _to_pandas(array, given)
        else:
            return None
        if str(array.type) not in ("string", "large_string", "string_view") or len(array) == 0:
            return None
        # One whole array of views, as polars has, is read where it lies.
        is_one_array = isinstance(array, arrow.Array)
        if not (str(array.type) == "string_view" and is_one_array and not array.null_count):
            array = array.cast(arrow.large_string())
        if isinstance(array, arrow.ChunkedArray):
            array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
        return cls(array, wrap, given)

    def buffers(self) -> tuple[Any, Any]:
        """Where each string is, and the bytes of all. One that is missing is empty."""
        if str(self.strings.type) == "string_view":
            _, views, *texts = self.strings.buffers()
            places = np.frombuffer(
                views, np.uint8, 16 * len(self.strings), 16 * self.strings.offset
            )
            return places, [np.frombuffer(text or b"", np.uint8) for text in texts]
        strings = self.strings.fill_null("") if self.strings.null_count else self.strings
        _, starts, text = strings.buffers()
        offsets = np.frombuffer(starts, np.int64, len(strings) + 1, 8 * strings.offset)
        return offsets, np.frombuffer(text or b"", np.uint8)

    def lines(self, text: NDArray[np.uint8], present: NDArray[np.bool_] | None) -> Any:
        """A column like this one, from lines that all have one length."""
        arrow, count = import_module("pyarrow"), len(self.strings)
        starts = np.arange(0, len(text) + 1, len(text) // count, dtype=np.int64)
        bits = None if present is None else arrow.py_buffer(np.packbits(present, bitorder="little"))
        buffers = [bits, arrow.py_buffer(starts), arrow.py_buffer(text)]
        return self.wrap(arrow.Array.from_buffers(arrow.large_string(), count, buffers))

    def values(self, values: NDArray[Any]) -> Any:
        arrow = import_module("pyarrow")
        kind = arrow.large_string() if values.dtype == object else None
        return self.wrap(arrow.array(values, kind, from_pandas=True))

    def names(self, names: list[str], places: NDArray[np.int64]) -> Any:
        """A column of categories, which is missing where the place is -1."""
        arrow, narrow = import_module("pyarrow"), places.astype(np.int8)
        missing = narrow < 0
        indices = arrow.array(narrow, mask=missing if missing.any() else None)
        return self.wrap(arrow.DictionaryArray.from_arrays(indices, names, safe=False))

    def select(self, chosen: NDArray[np.bool_]) -> Any:
        if hasattr(self.given, "loc"):
            return self.given[chosen]
        return self.wrap(self.strings.cast("large_string").filter(chosen))


def _is_in_arrow(series: Any) -> bool:
    return str(getattr(series.dtype, "storage", "")).startswith("pyarrow")


def _to_pandas(array: Any, like: Any) -> Any:
    pandas = sys.modules["pandas"]
    if str(array.type) == "large_string":
        return pandas.Series(array, dtype=like.dtype, index=like.index)
    return array.to_pandas().set_axis(like.index)

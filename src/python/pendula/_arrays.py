"""Arrays that stand in a scene in place of a file."""

import csv
import hashlib
import io
import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from pendula._errors import SceneError
from pendula.kinds import Array, Columns

# Of the lists and dicts round a column.
_DEEPEST = 3


class HeldFile:
    """Bytes that the engine reads from a private folder, for as long as a clip needs them."""

    def __init__(self, contents: bytes, suffix: str) -> None:
        folder = tempfile.mkdtemp(prefix="pendula-")
        weakref.finalize(self, _remove, folder, os.getpid())
        self.path = Path(folder, f"data-{hashlib.sha256(contents).hexdigest()[:10]}{suffix}")
        self.path.write_bytes(contents)

    def copy_to(self, folder: Path) -> None:
        """Its name comes from its contents, so it replaces no other data."""
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / self.path.name).exists():
            shutil.copyfile(self.path, folder / self.path.name)


def _remove(folder: str, owner: int) -> None:
    # A forked process shares the folder.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _numbers(value: Any) -> Array | None:
    """Dates count in seconds from the first, and what is missing is NaN."""
    if hasattr(value, "to_numpy") and getattr(getattr(value, "dtype", None), "kind", "O") in "biuf":
        value = value.to_numpy(dtype=float, na_value=np.nan)
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.size == 0 or array.ndim == 0 or array.dtype.kind not in "biufmM":
        return None
    if array.dtype.kind in "mM":
        array = (array - array.flat[0] if array.dtype.kind == "M" else array) / np.timedelta64(
            1, "s"
        )
    numbers: Array = np.where(
        getattr(value, "mask", False) if isinstance(value, np.ndarray) else False, np.nan, array
    )
    return numbers[:, 0] if numbers.shape[1:] == (1,) else numbers


def table_file(table: Columns, key: str) -> HeldFile:
    """A DataFrame's index comes first, if it has a name or holds times."""
    columns = [(str(name), _numbers(column)) for name, column in table.items()]
    index = getattr(table, "index", None)
    if index is not None and (index.name is not None or index.dtype.kind in "fmM"):
        columns.insert(0, ("t" if index.name is None else str(index.name), _numbers(index)))
    shapes = [column.shape for _, column in columns if column is not None]
    if len(set(shapes)) != 1 or len(shapes[0]) != 1:
        raise SceneError(f"'{key}' must have columns of numbers, all of one length")
    rows = shapes[0][0]
    if len(shapes) == 1:
        # A file with one number in a row is not taken for a table.
        columns.append(("row", np.arange(rows, dtype=float)))
    text = io.StringIO()
    # A spreadsheet would run a header that starts like this as a formula.
    header = ["'" + name if name.startswith(tuple("=+-@\t")) else name for name, _ in columns]
    csv.writer(text, lineterminator="\n").writerow(header)
    # A column of text keeps its place, so that col3 is still the third.
    cells = [
        ["text"] * rows if column is None else ["" if x != x else repr(x) for x in column.tolist()]
        for _, column in columns
    ]
    text.writelines(",".join(row) + "\n" for row in zip(*cells, strict=True))
    return HeldFile(text.getvalue().encode(errors="replace"), ".csv")


def _longest_axis(value: Any, depth: int = 0) -> int:
    array = _numbers(value)
    if array is not None:
        return max(array.shape)
    items = (
        value.values()
        if isinstance(value, Mapping)
        else value
        if isinstance(value, list | tuple)
        else []
    )
    return max((_longest_axis(item, depth + 1) for item in items if depth < _DEEPEST), default=0)


def with_columns(measured: Mapping[Any, Any], key: str) -> Mapping[Any, Any]:
    """A `measured` table whose arrays have become the columns of its `file`."""
    settings = {name: measured[name] for name in ("offsets", "origin") if name in measured}
    data = {name: value for name, value in measured.items() if name not in settings}
    clock = "time" if "time" in measured else "x"
    rows = _longest_axis(measured.get(clock)) or _longest_axis(data)
    if "file" in measured or rows == 0:
        return measured
    if not isinstance(measured.get(clock), str) and _longest_axis(measured.get(clock)) == 0:
        raise SceneError(
            f"'{key}' needs its 'time' as an array, or as an expression such as \"row * 0.02\""
        )
    if _numbers(measured.get("values")) is not None:
        raise SceneError(
            f"'{key}.values' must be a dict of the coordinates, as in {{'x': rollout[:, 0]}}"
        )
    columns: dict[str, Array] = {}

    def named(value: Any, path: str) -> Any:
        if _longest_axis(value) == 0:
            return value
        if isinstance(value, Mapping):
            return {name: named(item, f"{path}.{name}") for name, item in value.items()}
        array = _numbers(value)
        if array is None:
            return (
                [named(item, path) for item in value] if isinstance(value, list | tuple) else value
            )
        if rows not in (array.shape[0], array.shape[-1]):
            raise SceneError(f"'{path}' has the shape {array.shape}, but there are {rows} rows")
        if array.ndim > 1:
            return [
                named(item, path)
                for item in (array if array.shape[-1] == rows else np.moveaxis(array, 0, -1))
            ]
        name = "t" if path == f"{key}.time" else f"data{len(columns) + 1}"
        columns[name] = array
        return name

    table = {name: named(value, f"{key}.{name}") for name, value in data.items()} | settings
    if (points := table.get("points")) and isinstance(points[0], str):
        table["points"] = [points]
    return {"file": columns, **table}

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
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.ndim == 0 or array.dtype.kind not in "biuf":
        return None
    return np.ma.filled(np.ma.asarray(value, dtype=np.float64), np.nan)  # type: ignore[no-any-return,no-untyped-call]


def table_file(table: Columns, key: str) -> HeldFile:
    """Columns of text are left out, since no expression can use them."""
    found = {str(name): _numbers(column) for name, column in table.items()}
    columns = {name: column for name, column in found.items() if column is not None}
    if len({column.shape for column in columns.values()}) != 1 or any(
        c.ndim != 1 for c in columns.values()
    ):
        raise SceneError(f"'{key}' must have columns of numbers, all of one length")
    text = io.StringIO()
    # A spreadsheet would run a header that starts like this as a formula.
    header = ["'" + name if name.startswith(tuple("=+-@\t")) else name for name in columns]
    csv.writer(text, lineterminator="\n").writerow(header)
    for row in np.column_stack(list(columns.values())).tolist():
        text.write(",".join("" if number != number else repr(number) for number in row) + "\n")
    return HeldFile(text.getvalue().encode(errors="replace"), ".csv")


def with_columns(measured: Mapping[Any, Any], key: str) -> Mapping[Any, Any]:
    """A `measured` table whose arrays have become the columns of its `file`."""
    clock = "time" if "time" in measured else "x"
    first = _numbers(measured.get(clock))
    if "file" in measured:
        return measured
    if first is None or first.ndim != 1:
        raise SceneError(
            f"'{key}' needs a 'file', or else arrays; "
            "give 'time' as an array of one dimension, or for a plot 'x'"
        )
    rows = len(first)
    columns: dict[str, Array] = {}

    def named(value: Any, path: str) -> Any:
        if isinstance(value, Mapping):
            return {name: named(item, f"{path}.{name}") for name, item in value.items()}
        array = _numbers(value)
        if array is None:
            return (
                [named(item, path) for item in value] if isinstance(value, list | tuple) else value
            )
        if rows not in (array.shape[0], array.shape[-1]):
            raise SceneError(
                f"'{path}' has the shape {array.shape}, but '{key}.{clock}' has {rows} values"
            )
        if array.ndim > 1:
            return [
                named(item, path)
                for item in (array if array.shape[-1] == rows else np.moveaxis(array, 0, -1))
            ]
        name = "t" if path == f"{key}.time" else f"data{len(columns) + 1}"
        columns[name] = array
        return name

    table = {
        name: value if name in ("offsets", "origin") else named(value, f"{key}.{name}")
        for name, value in measured.items()
    }
    if (points := table.get("points")) and isinstance(points[0], str):
        table["points"] = [points]
    return {"file": columns, **table}

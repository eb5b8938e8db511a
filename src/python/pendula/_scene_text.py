"""Python's values as the text of a scene."""

import numbers
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import tomlkit

from pendula._arrays import HeldFile, table_file, with_columns
from pendula._errors import SceneError
from pendula._pictures import png_of

_MOST_VALUES = 100_000
_DEEPEST = 16


def is_symbolic(value: object) -> bool:
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Basic)


def text_of(value: object, key: str) -> str:
    """Of a name or an expression."""
    if is_symbolic(value):
        from pendula._symbolic import written

        return written(value, key)
    if not isinstance(value, str):
        raise SceneError(f"'{key}' must be text or a SymPy expression, not {type(value).__name__}")
    return str(value)


def removals_in(settings: Mapping[Any, Any], above: str = "", depth: int = 0) -> Iterator[str]:
    """The dotted keys that are None."""
    for name, value in settings.items():
        key = above + text_of(name, "a key")
        if value is None:
            yield key
        elif isinstance(value, Mapping) and depth < _DEEPEST:
            yield from removals_in(value, key + ".", depth + 1)


def remove(keys: Any, dotted: str) -> None:
    """As in --set, a table of a list goes by its name or number, or is the only one."""
    step, _, rest = dotted.partition(".")
    if isinstance(keys, list):
        names = [
            str(item.get("name", "")).lower() if isinstance(item, dict) else "" for item in keys
        ]
        numbers = [str(i + 1) for i in range(len(keys))]
        if step.lower() not in names + numbers:
            if (
                len(keys) != 1
                or not isinstance(keys[0], dict)
                or (rest and step.lower() not in keys[0])
            ):
                raise SceneError(
                    f'there is no table "{step}" to remove a key from; give its name or its number'
                )
            return remove(keys[0], dotted)
        place: Any = (names + numbers).index(step.lower()) % len(keys)
    elif isinstance(keys, dict) and (step in keys or step.lower() in keys):
        place = step if step in keys else step.lower()
    else:
        return
    if rest:
        remove(keys[place], rest)
    else:
        del keys[place]


class SceneWriter:
    """Turns values into those that TOML has. `files` gains those that hold their arrays."""

    def __init__(self) -> None:
        self.files: list[HeldFile] = []
        self._count = 0

    def document(self, keys: Mapping[Any, Any]) -> str:
        return str(tomlkit.dumps(self._plain(keys, "", 0)))

    def settings(self, keys: Mapping[Any, Any]) -> list[str]:
        """As --set takes them. A table changes only the keys that it has."""
        return list(self._assignments(self._plain(keys, "", 0), ""))

    def _assignments(self, table: dict[str, Any], above: str) -> Iterator[str]:
        for name, value in table.items():
            if isinstance(value, dict):
                yield from self._assignments(value, f"{above}{name}.")
            else:
                holder = tomlkit.array()
                holder.append(value)
                yield f"{above}{name}={holder.as_string()[1:-1]}"

    def _held(self, file: HeldFile) -> str:
        self.files.append(file)
        return str(file.path)

    def _plain(self, value: Any, key: str, depth: int) -> Any:
        is_file = key.endswith(".file")
        self._count += 1
        coming = value.size if isinstance(value, np.ndarray) and not is_file else 0
        if depth > _DEEPEST:
            raise SceneError(f"'{key}' is nested more than {_DEEPEST} deep")
        if self._count + coming > _MOST_VALUES:
            raise SceneError(
                f"'{key}' takes the scene past {_MOST_VALUES} values; give data in 'measured'"
            )
        if isinstance(value, bool | np.bool_):
            return bool(value)
        if isinstance(value, numbers.Real):
            return _number(value, key)
        if isinstance(value, os.PathLike):
            return os.fsdecode(os.path.expanduser(value))
        if isinstance(value, str) or (is_symbolic(value) and not hasattr(value, "tolist")):
            return text_of(value, key)
        if is_file and isinstance(value, np.ndarray):
            return self._held(HeldFile(png_of(value, key), ".png"))
        if is_file and hasattr(value, "items"):
            return self._held(table_file(value, key))
        if isinstance(value, Mapping):
            return self._table(
                with_columns(value, key) if key.endswith(".measured") else value, key, depth
            )
        if hasattr(value, "free_symbols") and 1 in getattr(value, "shape", ()):
            is_one = len(value) == 1 and not key.endswith("coordinates")
            return self._plain(value[0] if is_one else list(value), key, depth + 1)
        if hasattr(value, "tolist"):
            if (
                np.ndim(value) > 0
                and ".measured." in key
                and not key.endswith(("offsets", "origin"))
            ):
                raise SceneError(
                    f"'{key}' is an array; give all of 'measured' as one dict of arrays"
                )
            return self._plain(value.tolist(), key, depth + 1)
        if isinstance(value, Sequence) and not isinstance(value, bytes):
            return [self._plain(item, key, depth + 1) for item in value]
        remedy = (
            "; give its to_matrix() in the frame of the scene"
            if hasattr(value, "to_matrix")
            else ""
        )
        raise SceneError(f"'{key}' cannot be of the type {type(value).__name__}{remedy}")

    def _table(self, table: Mapping[Any, Any], key: str, depth: int) -> dict[str, Any]:
        plain = {}
        for name, value in table.items():
            text = text_of(name, f"a key of {key or 'the scene'}")
            if value is not None:
                plain[text] = self._plain(value, f"{key}.{text}" if key else text, depth + 1)
        return plain


def _number(value: numbers.Real, key: str) -> float:
    try:
        real = float(value)
    except OverflowError:
        raise SceneError(f"'{key}' is too large") from None
    return int(real) if isinstance(value, numbers.Integral) and abs(real) < 1e15 else real

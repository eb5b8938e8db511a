"""What the keys of a scene and the arguments of a call may be."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class Symbolic(Protocol):
    """A SymPy expression."""

    @property
    def free_symbols(self) -> Any: ...


class Column(Protocol):
    """A NumPy array, or what can become one."""

    def __len__(self) -> int: ...


class Columns(Protocol):
    """A dict of arrays, or a pandas DataFrame."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


Array: TypeAlias = NDArray[np.float64]
Table: TypeAlias = dict[str, NDArray[Any]]
"""Columns by their names. `pandas.DataFrame(table)` takes it as it is."""

FileName: TypeAlias = str | os.PathLike[str]
File: TypeAlias = FileName | Columns | NDArray[np.uint8]
Text: TypeAlias = str | Symbolic
Texts: TypeAlias = Text | Sequence[Text]
Number: TypeAlias = float | Text
Numbers: TypeAlias = Sequence[Number] | NDArray[Any]
Points: TypeAlias = Sequence[Numbers] | NDArray[Any]
Named: TypeAlias = Mapping[Any, Number | Column]
Value: TypeAlias = Number | Numbers | Points
Values: TypeAlias = Sequence[Any] | NDArray[Any]

"""What calls return, besides arrays and pictures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pendula.kinds import Table

if TYPE_CHECKING:
    from pendula._clip import Clip
    from pendula._engine import RawColumns


def table_of(columns: RawColumns) -> Table:
    table: Table = {}
    for name, block, words in columns:
        numbers = np.frombuffer(block)
        if words:
            table[name] = np.array(words, dtype=object)[numbers.astype(np.intp)]
        else:
            table[name] = numbers.astype(np.int64) if name == "member" else numbers
    return table


@dataclass(frozen=True)
class Estimate:
    """A fitted value."""

    value: float
    error: float | None
    """Its standard error, or None if the data do not settle it."""
    unit: str
    budget: dict[str, float]
    """What each source gives to that error."""

    def __float__(self) -> float:
        return self.value

    def __format__(self, layout: str) -> str:
        error = "" if self.error is None else f" ± {self.error:{layout}}"
        return f"{self.value:{layout}}{error} {self.unit}".rstrip()


@dataclass(frozen=True, repr=False)
class Fit:
    """A model that has been fitted. `fit["gravity"]` is one of its values, or of its swing."""

    values: dict[str, Estimate]
    swing: dict[str, Estimate]
    """The period and Q, for a single pendulum."""
    clip: Clip
    """The scene with the fitted values."""
    details: dict[str, Any]
    """All that `pendula fit --json` prints."""
    summary: str

    def __getitem__(self, name: str) -> Estimate:
        return (self.swing | self.values)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.values | self.swing)

    def keys(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        return self.summary.rstrip()

    def table(self) -> Table:
        """A row for each value."""
        rows = self.values | self.swing
        return {
            "name": np.array(list(rows), dtype=object),
            "value": np.array([row.value for row in rows.values()], dtype=float),
            "error": np.array([row.error for row in rows.values()], dtype=float),
            "unit": np.array([row.unit for row in rows.values()], dtype=object),
        }


@dataclass(frozen=True)
class GoldenResult:
    """It is true if the clip matches its golden images."""

    passed: bool
    message: str
    """What differs, and why."""

    def __bool__(self) -> bool:
        return self.passed

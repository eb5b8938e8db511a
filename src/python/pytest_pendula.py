"""The pytest fixture `pendula_golden`, which compares a clip with its golden images."""

from __future__ import annotations

import hashlib
import itertools
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from pendula import Clip


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("pendula").addoption(
        "--pendula-update", action="store_true", help="write Pendula's golden images anew"
    )


def _folder_name(test: str) -> str:
    """Tests whose names differ at all get folders that differ, on any file system."""
    plain = re.sub(r"[^a-z0-9_]+", "-", test.lower()).strip("-")[:80]
    return (
        plain
        if plain == test
        else f"{plain}-{hashlib.sha256(ascii(test).encode()).hexdigest()[:6]}"
    )


@pytest.fixture
def pendula_golden(request: pytest.FixtureRequest) -> Callable[[Clip], None]:
    """Call it with a clip. The test fails if that differs from the images under golden/."""
    test = Path(request.path.stem, _folder_name(request.node.nodeid.partition("::")[2]))
    calls = itertools.count(1)

    def compare(clip: Clip) -> None:
        __tracebackhide__ = True
        call = next(calls)
        own = test if call == 1 else test.with_name(f"{test.name}.{call}")
        folder = request.path.parent / "golden" / own
        if request.config.getoption("--pendula-update"):
            clip.update_golden(folder)
            return
        report = request.config.rootpath / "output" / "golden-report" / own
        accept = f"pytest --pendula-update {shlex.quote(request.node.nodeid)}"
        result = clip.compare_with_golden(folder, report, accept=accept)
        if not result.passed:
            pytest.fail(f"{result.message}The report is {report / 'index.html'}", pytrace=False)

    return compare

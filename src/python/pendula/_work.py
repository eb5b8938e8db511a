"""Python's side of a call to the engine: arguments, progress, warnings and errors."""

import logging
import numbers
import os
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn

from pendula import _engine
from pendula._errors import SceneError, SceneWarning
from pendula.kinds import FileName

# With its place and without, its file and line, and whether it is a warning.
Message = tuple[str, str, str, int, bool]

# The arguments that stand for the command's flags, which the engine's messages name.
_ARGUMENTS = {"from": "start", "to": "end", "length-error": "length_error"} | {
    flag: flag.replace("-", "_")
    for flag in (
        "every",
        "add",
        "at",
        "vary",
        "pendulum",
        "measured",
        "rate",
        "length",
        "transparent",
        "max-size",
        "compare-friction",
    )
}


_OF_TABLES = (
    (r"can come more than once, .*", "can come more than once, so give a list of dicts"),
    (r"write \[\S+\] in single brackets, and '(\w+) = .*", r"give a dict, as in {'\1': ...}"),
)
_OF_CALLS = (
    (r"/\S*pendula-\w+/data-\w+\.csv(:\d+:\d+)?", "the data"),
    (r"has several pendulums; choose", "has several pendulums; with 'of', choose"),
    (r"another name with -o", "another 'file', or use Clip.load()"),
)


def in_pythons_words(text: str) -> str:
    for pattern, words in _OF_CALLS:
        text = re.sub(pattern, words, text)
    return re.sub(
        r"(?<![\w\"'-])--([a-z-]+)",
        lambda flag: f"'{_ARGUMENTS[flag[1]]}'" if flag[1] in _ARGUMENTS else flag[0],
        text,
    )


def _table_at(text: str, line: int) -> str:
    """Such as "in pendulum 2: ", if the line is in one of several tables of a kind."""
    lines = text.split("\n")
    headers = [one for one in lines[:line] if re.fullmatch(r"\[+\w+\]+", one)]
    if not headers or lines.count(headers[-1]) < 2:
        return ""
    return f"in {headers[-1].strip('[]')} {headers.count(headers[-1])}: "


@dataclass(slots=True)
class Options:
    """What all calls go by. None of it changes a result."""

    threads: int | None = None
    """With None, one for each core."""
    progress: bool | Callable[[str, float], object] | None = None
    """Whether long work shows a bar. With None it does in a terminal or a notebook. A function is
    given the task, and the share of it that is done."""


options = Options()


class Listener:
    """Hears one call. `unseen` is the name and text of a scene that the user never wrote."""

    def __init__(self, unseen: tuple[str, str] | None) -> None:
        threads = options.threads
        self.threads = _engine.processor_count() if threads is None else whole(threads, "threads")
        if not 1 <= self.threads <= 1024:
            raise SceneError("'threads' must be from 1 to 1024")
        self.warnings: list[str] = []
        self._unseen = unseen
        self._started = time.monotonic()
        self._bar: Any = None
        self._task = ""

    def progress(self, task: str, share: float) -> None:
        shown = options.progress
        if shown is None:
            shown = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        if not isinstance(shown, bool):
            shown(task, share)
        elif shown and time.monotonic() - self._started > 0.5:
            self._show(task, min(share, 1))

    def _show(self, task: str, share: float) -> None:
        from tqdm import tqdm

        if task != self._task or share < self._bar.n - 0.5:
            self.close()
            layout = "{l_bar}{bar}| {remaining} left"
            self._bar = tqdm(desc=task, total=1, initial=share, leave=False, bar_format=layout)
            self._task = task
        self._bar.update(max(share - self._bar.n, 0))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _is_seen(self, file: str) -> bool:
        return (self._unseen is None or file != self._unseen[0]) and not file.startswith("--")

    def _words(self, message: Message) -> str:
        placed, bare, file, line, _ = message
        if self._is_seen(file):
            return in_pythons_words(placed)
        for pattern, words in _OF_TABLES:
            bare = re.sub(pattern, words, bare)
        text = self._unseen[1] if self._unseen and line else ""
        return _table_at(text, line) + in_pythons_words(bare)

    def report(self, message: Message) -> None:
        if message[4]:
            self.warnings.append(self._words(message))
        else:
            logging.getLogger("pendula").info("%s", self._words(message))

    def fail(self, kind: str, message: Message) -> NoReturn:
        if kind != "input":
            raise {"memory": MemoryError, "system": OSError}.get(kind, RuntimeError)(
                self._words(message)
            )
        error = SceneError(self._words(message))
        if message[2] and self._is_seen(message[2]):
            error.file, error.line = message[2], message[3] or None
        raise error


def _warn(text: str) -> None:
    """Blames the first line that is not the package's own."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in (
        "pendula",
        "contextlib",
    ):
        level, frame = level + 1, frame.f_back
    warnings.warn(text, SceneWarning, stacklevel=level)


@contextmanager
def listening(
    unseen: tuple[str, str] | None = None, said: set[str] | None = None
) -> Iterator[Listener]:
    """Gives the call's warnings once it is over, but for those in `said`, which gains them."""
    said = set() if said is None else said
    listener = Listener(unseen)
    try:
        yield listener
    finally:
        listener.close()
    for text in listener.warnings:
        if text not in said:
            _warn(text)
            said.add(text)


def encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise SceneError(f"{ascii(text[:60])} is not valid Unicode") from None


def path_bytes(name: FileName | None) -> bytes:
    """None is empty, which to the engine means no file. The path is absolute, since another thread
    may change the current folder."""
    if name is None:
        return b""
    raw = os.fsencode(os.path.expanduser(name))
    if not raw or b"\0" in raw:
        raise SceneError(f"{name!r} is not the name of a file")
    return os.path.join(os.getcwdb(), raw)


def whole(value: int, argument: str) -> int:
    if not isinstance(value, numbers.Integral) or not -(2**31) < int(value) < 2**31:
        raise SceneError(f"'{argument}' must be a small whole number, not {value!r}")
    return int(value)

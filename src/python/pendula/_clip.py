"""The one class that a user makes."""

from __future__ import annotations

import dataclasses
import inspect
import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Literal, Unpack, overload

import numpy as np
import tomlkit
from numpy.typing import ArrayLike

from pendula import _engine
from pendula._arrays import HeldFile, table_file
from pendula._errors import FitError, SceneError
from pendula._pictures import Frame, Video, player
from pendula._results import Estimate, Fit, GoldenResult, table_of
from pendula._scene_text import SceneWriter, removals_in, text_of
from pendula._source import Source
from pendula._tracking import MARKS, tracked
from pendula._work import Listener, encoded, in_pythons_words, listening, path_bytes, whole
from pendula.keys import Scene
from pendula.kinds import Array, FileName, Table, Text, Texts

_EFFORTS = ("draft", "normal", "best")
_PREVIEW_SIDE = 540


def _are_several(texts: object) -> bool:
    return hasattr(texts, "tolist") or (isinstance(texts, Sequence) and not isinstance(texts, str))


def _texts(texts: Any, argument: str) -> list[bytes]:
    several = texts if _are_several(texts) else [texts]
    return [encoded(text_of(text, argument)) for text in several]


def _name(name: str | int | None) -> bytes:
    return b"" if name is None else encoded(str(name))


def _effort(word: str) -> int:
    if word not in _EFFORTS:
        raise SceneError(f"'effort' must be one of {', '.join(_EFFORTS)}, not {word!r}")
    return _EFFORTS.index(word)


class Clip:
    """A scene or a lesson. It never changes, and computes its motion when that is first needed.

    The keywords are the keys of a scene file, with a dict for a table. Names of files start from
    the current folder.
    """

    _source: Source
    _open: _engine.OpenClip
    _said: set[str]

    def __init__(self, **keys: Unpack[Scene]) -> None:
        writer = SceneWriter()
        text = writer.document(keys)
        self._start(Source(path_bytes("clip.toml"), text, is_seen=False, files=tuple(writer.files)))

    def _start(self, source: Source, opened: _engine.OpenClip | None = None) -> Clip:
        self._open = opened or source.open()
        self._source = dataclasses.replace(source, text=self._open.text())
        self._said = set()
        return self

    @classmethod
    def _of(cls, source: Source, opened: _engine.OpenClip | None = None) -> Clip:
        return cls.__new__(cls)._start(source, opened)

    def _listening(self) -> AbstractContextManager[Listener]:
        return self._source.listening(self._said)

    def _pendulum(self, of: str | int | None) -> bytes:
        """A number counts from 1."""
        names = self.pendulums if isinstance(of, int) else []
        return _name(names[of - 1] if isinstance(of, int) and 0 < of <= len(names) else of)

    @classmethod
    def load(
        cls, file: FileName, settings: Mapping[str, Any] | None = None, **keys: Unpack[Scene]
    ) -> Clip:
        """Reads a scene file, with any changes that replace() takes."""
        source, changes = Source(path_bytes(file), None), {**(settings or {}), **keys}
        if any(removals_in(changes)):
            return cls._of(source).replace(changes)
        return cls._of(source.with_settings(changes))

    @classmethod
    def from_toml(cls, text: str, name: FileName = "clip.toml") -> Clip:
        """From the text of a scene. Names of files start from the folder of `name`."""
        return cls._of(Source(path_bytes(name), text_of(text, "text")))

    @classmethod
    def from_video(
        cls,
        video: FileName,
        length: ArrayLike,
        *,
        length_error: float = 0.001,
        at: ArrayLike | None = None,
        rate: float | None = None,
        sheet: FileName | None = None,
    ) -> Clip:
        """Tracks a video, and gives a scene of it with a model that is ready for fit().

        length: metres from the pivot to the middle of the bob, or a list with one for each link.
        The other arguments are those of pendula.track().
        """
        lengths = np.ravel(np.asarray(length, dtype=float)).tolist()
        if not lengths:
            raise SceneError("'length' is empty")
        marks, text = tracked(video, at, rate, sheet, lengths, length_error)
        file = table_file(marks, "marks")
        text = text.replace(f'"{MARKS}"', tomlkit.string(str(file.path)).as_string())
        return cls._of(Source(path_bytes("clip.toml"), text, is_seen=False, files=(file,)))

    def replace(self, settings: Mapping[str, Any] | None = None, **keys: Unpack[Scene]) -> Clip:
        """Another clip, with some keys changed. A dict changes only the keys that it has, and
        None removes a key.

        settings: dotted keys, as --set takes them: {"pendulum.a.lengths": [1, 2]}.
        """
        if self._source.chapter is not None:
            raise SceneError(
                "a chapter cannot be changed alone; change its lesson, and then choose it"
            )
        changes = {**(settings or {}), **keys}
        source = self._source.without(list(removals_in(changes)), self._open)
        return self._of(source.with_settings(changes))

    def chapter(self, name: str | int) -> Clip:
        """One chapter of a lesson, by its name or its number from 1."""
        with self._listening() as listener:
            opened = self._open.chapter(listener, _name(name))
        return self._of(dataclasses.replace(self._source, chapter=opened.chapters()[0]), opened)

    @property
    def chapters(self) -> list[str]:
        """Their names. A scene has none."""
        return self._open.chapters()

    @property
    def pendulums(self) -> list[str]:
        """Their names."""
        with self._listening() as listener:
            return self._open.pendulums(listener)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in pixels."""
        return self._open.video()[:2]

    @property
    def fps(self) -> float:
        return self._open.video()[2]

    @property
    def frame_count(self) -> int:
        return self._open.video()[3]

    @property
    def duration(self) -> float:
        """Of the video, in seconds."""
        return self._open.video()[4]

    def _whole_text(self) -> str:
        if self._source.chapter is not None:
            raise SceneError("a chapter is not a scene of its own; use its lesson")
        return self._source.settled(self._open).text or ""

    def _files_in(self, text: str) -> list[HeldFile]:
        return [file for file in self._source.files if file.path.parent.name in text]

    def to_toml(self) -> str:
        """The text of a scene file that gives the same clip, from the same folder."""
        text = self._whole_text()
        if self._files_in(text):
            raise SceneError(
                "this clip has arrays, which a text cannot hold; save() writes them too"
            )
        return text

    def save(self, file: FileName) -> None:
        """Writes the scene file, with any arrays in files beside it."""
        target = path_bytes(file)
        if not target.lower().endswith(b".toml"):
            raise SceneError("save() writes a scene, which ends in .toml; render() writes a video")
        text = self._whole_text()
        with self._listening() as listener:
            names = {}
            for held in self._files_in(text):
                held.copy_to(Path(os.fsdecode(target)).parent)
                names[os.fsencode(held.path)] = os.fsencode(held.path.name)
            self._open.save(listener, encoded(text), target, names)

    @overload
    def sample(  # type: ignore[misc]  # A str is also a sequence of them.
        self,
        quantity: Text,
        times: ArrayLike,
        of: str | int | None = None,
        member: int | None = None,
    ) -> Array: ...

    @overload
    def sample(
        self,
        quantity: Sequence[Text],
        times: ArrayLike,
        of: str | int | None = None,
        member: int | None = None,
    ) -> Table: ...

    def sample(
        self,
        quantity: Texts,
        times: ArrayLike,
        of: str | int | None = None,
        member: int | None = None,
    ) -> Array | Table:
        """A quantity or an expression, such as "theta2" or "x1 - x2", at simulated times.

        The result has the shape of `times`. For a sweep or an ensemble it is (members, times),
        unless `member`, counted from 0, picks one. A list of quantities gives a dict of results.

        of: the pendulum's name, if the scene has several.
        """
        names = _texts(quantity, "quantity")
        moments = np.asarray(times)
        if moments.dtype.kind not in "iuf":
            raise SceneError("'times' must be numbers of seconds")
        number = None if member is None else whole(member, "member")
        with self._listening() as listener:
            packed = moments.astype(np.float64, copy=False).tobytes()
            members, blocks = self._open.sample(listener, names, self._pendulum(of), packed, number)
        shape = moments.shape if members is None else (members, *moments.shape)
        arrays: list[Array] = [np.asarray(block).reshape(shape)[()] for block in blocks]
        if _are_several(quantity):
            return {name.decode(): array for name, array in zip(names, arrays, strict=True)}
        return arrays[0]

    def swept(self, of: str | int | None = None) -> Array:
        """Each member's value of what a pendulum's sweep varies."""
        with self._listening() as listener:
            return np.asarray(self._open.swept(listener, self._pendulum(of)))

    def simulate(self, every: float, add: Texts = ()) -> Table:
        """The table of `pendula simulate`: a row for each member at each time.

        every: the simulated seconds between samples.
        add: quantities for more columns.
        """
        with self._listening() as listener:
            return table_of(self._open.simulate(listener, float(every), _texts(add, "add")))

    def map(self, number: int = 1, at: float | str | None = None) -> Table:
        """The table of `pendula map`: a row for each cell, at a video time or else at the end."""
        time = None if at is None else self._time(at)
        with self._listening() as listener:
            return table_of(self._open.map(listener, whole(number, "number"), time))

    def plot(self, number: int = 1) -> Table:
        """The table of `pendula plot`: the columns series, x and y, as the plot is at the end."""
        with self._listening() as listener:
            return table_of(self._open.plot(listener, whole(number, "number")))

    def horizon(self, of: str | int | None = None) -> float:
        """The simulated time up to which a pendulum's computed motion is true, to a pixel.

        It is at most the end of the clip's motion.
        """
        with self._listening() as listener:
            return self._open.horizon(listener, self._pendulum(of))

    def check(self, lyapunov: bool = False) -> dict[str, Any]:
        """What `pendula check --json` prints: horizons, steps, modes, partings and warnings."""
        with self._listening() as listener:
            return dict(json.loads(self._open.check(listener, bool(lyapunov))))

    def fit(
        self,
        vary: Texts = (),
        *,
        pendulum: str | None = None,
        measured: str | None = None,
        compare_friction: bool = False,
        report: FileName | None = None,
    ) -> Fit:
        """Fits a model to a measured pendulum, or to a plot's measured points.

        vary: the keys to fit, such as ["gravity", "damping"]. The start is always fitted.
        pendulum, measured: their names, if the scene has several.
        compare_friction: try linear, quadratic and dry friction, and keep what the data support.
        report: a PDF of one page to write.

        It raises FitError if the fit does not converge.
        """
        source = self._source.settled(self._open)
        keys = [key.strip() for text in _texts(vary, "vary") for key in text.split(b",")]
        with source.listening(self._said) as listener:
            opened = self._open if source is self._source else source.open()
            line, summary, text, failure = opened.fit(
                listener,
                _name(pendulum),
                _name(measured),
                keys,
                bool(compare_friction),
                path_bytes(report),
            )
        details, summary = json.loads(line), in_pythons_words(summary)
        if failure:
            remedy = details["remedy"] or "start from a guess that is nearer to the real pendulum"
            raise FitError(
                f"the fit has not converged: {failure}; {in_pythons_words(remedy)}\n{summary}"
            )
        values, swing = (
            {name: Estimate(**one) for name, one in details[part].items()}
            for part in ("values", "swing")
        )
        return Fit(values, swing, self._of(source.with_text(text)), details, summary)

    def _time(self, time: float | str) -> float:
        if not isinstance(time, str):
            return float(time)
        with self._listening() as listener:
            return self._open.time_of(listener, encoded(time))

    def frame(self, time: float | str) -> Frame:
        """The frame nearest a video time, or a named moment such as "intro.end"."""
        width, height = self.size
        with self._listening() as listener:
            pixels = self._open.frame(listener, self._time(time))
        return np.asarray(pixels).reshape(height, width, 4).view(Frame)

    def save_frame(self, file: FileName, time: float | str, *, transparent: bool = False) -> None:
        """Writes that frame as .png, .svg or .pdf."""
        with self._listening() as listener:
            self._open.save_frame(listener, path_bytes(file), self._time(time), bool(transparent))

    def render(
        self,
        file: FileName,
        *,
        start: float | None = None,
        end: float | None = None,
        effort: Literal["draft", "normal", "best"] = "normal",
        transparent: bool = False,
    ) -> Video:
        """Writes .mp4, .webm, .mov, .gif or frames/%05d.png, between two video times or whole."""
        target = path_bytes(file or "")
        with self._listening() as listener:
            width, height, frames, true_until = self._open.render(
                listener, target, start, end, _effort(effort), bool(transparent), None
            )
        return Video(Path(os.fsdecode(target)), (width, height), frames, true_until)

    def page(
        self,
        file: FileName,
        *,
        effort: Literal["draft", "normal", "best"] = "normal",
        max_size: float | None = None,
    ) -> Path:
        """Writes the page for a class, with its choices and stops, and returns the file to open.

        file: an .html file, or a folder, whose name ends in a slash.
        max_size: megabytes, to which its quality is lowered.
        """
        if max_size is not None and not 0.001 <= max_size <= 1e6:
            raise SceneError("'max_size' must be from 0.001 to 1000000 megabytes")
        with self._listening() as listener:
            target = path_bytes(file or "")
            return Path(self._open.page(listener, target, _effort(effort), max_size))

    def update_golden(self, folder: FileName) -> list[str]:
        """Writes the clip's golden images under a folder. Returns a line for each changed file."""
        with self._listening() as listener:
            return self._open.update_golden(listener, path_bytes(folder))

    def compare_with_golden(
        self,
        folder: FileName,
        report: FileName | None = None,
        *,
        accept: str = "clip.update_golden(folder)",
    ) -> GoldenResult:
        """Compares the clip with those images.

        report: a folder for the images that differ, and a page that shows them.
        accept: how the message says to accept a change.
        """
        with self._listening() as listener:
            passed, message = self._open.test_golden(
                listener, path_bytes(folder), path_bytes(report), encoded(accept)
            )
        return GoldenResult(passed, message.replace("`pendula golden update`", "an update"))

    def __repr__(self) -> str:
        width, height = self.size
        name = os.path.basename(os.fsdecode(self._source.file)).removesuffix(".toml")
        chapter = "" if self._source.chapter is None else f", chapter {self._source.chapter!r}"
        video = f"{self.duration:g} s of {width}x{height} at {self.fps:.4g} fps"
        return f"<pendula.Clip {name!r}{chapter}: {video}>"

    def _repr_html_(self) -> str:
        with (
            tempfile.TemporaryDirectory(prefix="pendula-") as folder,
            self._listening() as listener,
        ):
            file = Path(folder, "preview.mp4")
            width, *_ = self._open.render(
                listener, path_bytes(file), None, None, 1, False, _PREVIEW_SIDE
            )
            return player(file, width)

    def __reduce__(self) -> tuple[Any, tuple[Source]]:
        return _reopen, (self._source,)


def new(template: str, file: FileName | None = None) -> Clip:
    """Writes a ready-made scene and the files that it reads, as `pendula new` does, and loads it.

    file: by default it is named after the template. A file that exists is never replaced.
    """
    with listening() as listener:
        return Clip.load(_engine.new_scene(listener, encoded(template), path_bytes(file)))


def _reopen(source: Source) -> Clip:
    return Clip._of(source)


# For Jupyter's help and completion, which do not look into Unpack.
Clip.__doc__ = f"{Clip.__doc__}\n    {Scene.__doc__}"
Clip.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [
        inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None)
        for key in Scene.__annotations__
    ]
)

"""What a clip was made from, which is all that is needed to make it again."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from pendula import _engine
from pendula._arrays import HeldFile
from pendula._errors import SceneError
from pendula._scene_text import SceneWriter, remove
from pendula._work import Listener, encoded, listening


@dataclass(frozen=True)
class Source:
    file: bytes
    """The names of files start from its folder. It need not exist."""
    text: str | None
    """None until it has been read."""
    is_seen: bool = True
    """Whether the user wrote the text, so that its line numbers mean something."""
    settings: tuple[str, ...] = ()
    chapter: str | None = None
    files: tuple[HeldFile, ...] = ()

    def listening(self, said: set[str] | None = None) -> AbstractContextManager[Listener]:
        file = self.file.decode(errors="surrogateescape")
        return listening(None if self.is_seen else (file, self.text or ""), said)

    def open(self) -> _engine.OpenClip:
        text = None if self.text is None else encoded(self.text)
        with self.listening() as listener:
            clip = _engine.OpenClip(
                listener, text, self.file, [encoded(one) for one in self.settings]
            )
            return clip if self.chapter is None else clip.chapter(listener, encoded(self.chapter))

    def __reduce__(self) -> tuple[Any, ...]:
        """Arrays go with it, since their files last only as long as this process."""
        arrays = {str(file.path): file.path.read_bytes() for file in self.files}
        return _unpickle, (self.file, self.text, self.is_seen, self.settings, self.chapter, arrays)

    def with_settings(self, settings: Mapping[Any, Any]) -> Source:
        writer = SceneWriter()
        added = writer.settings(settings)
        return dataclasses.replace(
            self, settings=(*self.settings, *added), files=(*self.files, *writer.files)
        )

    def without(self, removals: list[str], clip: _engine.OpenClip) -> Source:
        if not removals:
            return self
        self.settled(clip)
        with self.listening() as listener:
            keys = clip.settled_keys(listener)
        for dotted in removals:
            remove(keys, dotted)
        return self.with_text(SceneWriter().document(keys))

    def with_text(self, text: str) -> Source:
        """One that the user has not seen, and that needs no settings."""
        return dataclasses.replace(self, text=text, is_seen=False, settings=())

    def settled(self, clip: _engine.OpenClip) -> Source:
        """The same scene, with its settings written into its text."""
        if not self.settings:
            return self
        try:
            with self.listening() as listener:
                settled = self.with_text(SceneWriter().document(clip.settled_keys(listener)))
            if settled.open().fingerprint() == clip.fingerprint():
                return settled
        except SceneError:
            pass
        raise SceneError(
            "a setting changes a scene that this lesson includes, so one text cannot hold it all; "
            "make the change in that scene's own file"
        )


def _unpickle(
    file: bytes,
    text: str,
    is_seen: bool,
    settings: tuple[str, ...],
    chapter: str | None,
    arrays: dict[str, bytes],
) -> Source:
    files = {old: HeldFile(contents, os.path.splitext(old)[1]) for old, contents in arrays.items()}
    for old, held in files.items():
        text, *changed = (one.replace(old, str(held.path)) for one in (text, *settings))
        settings = tuple(changed)
    return Source(file, text, is_seen, settings, chapter, tuple(files.values()))

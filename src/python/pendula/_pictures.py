"""Frames and videos, which show themselves in a notebook."""

import base64
import html
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pendula import _engine
from pendula._errors import SceneError
from pendula._work import listening

_MOST_EMBEDDED_BYTES = 32 << 20
_MEDIA = {".mp4": "video/mp4", ".webm": "video/webm", ".gif": "image/gif"}


def _is_picture(array: NDArray[Any]) -> bool:
    return (
        array.dtype == np.uint8 and array.ndim == 3 and array.shape[2] in (3, 4) and array.size > 0
    )


def png_of(array: NDArray[Any], key: str) -> bytes:
    if not _is_picture(array):
        raise SceneError(
            f"'{key}' as an array is a picture, of uint8 and the shape (height, width, 3 or 4)"
        )
    height, width, channels = array.shape
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., :channels] = array
    with listening() as listener:
        return _engine.png(listener, width, height, rgba.tobytes())


class Frame(np.ndarray[Any, np.dtype[np.uint8]]):
    """Pixels of the shape (height, width, 4): sRGB with straight alpha."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from a frame is a plain array."""
        return np.asarray(array)[()]

    def _repr_png_(self) -> bytes | None:
        return png_of(self, "frame") if _is_picture(self) else None


def player(file: Path, width: int) -> str:
    """HTML that holds the video, so that it stays with a saved notebook."""
    media = _MEDIA.get(file.suffix.lower())
    if media is None or not file.is_file():
        return f"<p>Wrote {html.escape(str(file))}.</p>"
    if file.stat().st_size > _MOST_EMBEDDED_BYTES:
        return "<p>This video is too large for a notebook. Open the file that render() writes.</p>"
    source = f"data:{media};base64,{base64.b64encode(file.read_bytes()).decode()}"
    common = f'src="{source}" style="max-width: min(100%, {width}px); max-height: 80vh"'
    return (
        f'<img alt="" {common}>' if media == "image/gif" else f"<video controls {common}></video>"
    )


@dataclass(frozen=True)
class Video:
    """A file that has been rendered. It can stand wherever a path can."""

    file: Path
    size: tuple[int, int]
    frames: int
    true_until: float | None
    """The simulated time up to which all its computed pendulums are true, if it has any."""

    def __fspath__(self) -> str:
        return str(self.file)

    def _repr_html_(self) -> str:
        return player(self.file, self.size[0])

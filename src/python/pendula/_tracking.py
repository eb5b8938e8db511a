"""Following bobs through a video."""

import numpy as np
from numpy.typing import ArrayLike

from pendula import _engine
from pendula._errors import SceneError
from pendula._results import table_of
from pendula._work import listening, path_bytes
from pendula.kinds import FileName, Table

# What the engine's scene calls the table, until that has a file.
MARKS = "tracked marks"


def tracked(
    video: FileName,
    at: ArrayLike | None,
    rate: float | None,
    sheet: FileName | None,
    lengths: list[float],
    length_error: float,
) -> tuple[Table, str]:
    """The marks, and with lengths the text of a scene."""
    bobs = np.empty((0, 2)) if at is None else np.atleast_2d(np.asarray(at, dtype=float))
    if bobs.shape[1:] != (2,):
        raise SceneError("'at' must be a point (x, y), or a list of them")
    with listening() as listener:
        columns, text = _engine.track(
            listener,
            path_bytes(video),
            bobs.tolist(),
            rate,
            path_bytes(sheet),
            lengths,
            length_error,
            MARKS.encode(),
        )
    return table_of(columns), text


def track(
    video: FileName,
    at: ArrayLike | None = None,
    *,
    rate: float | None = None,
    sheet: FileName | None = None,
) -> Table:
    """Where the bobs are in each frame: the columns t, x1, y1 and so on, with NaN in a gap.

    at: where each bob is in the first frame, in pixels from the top left. Without it, the one that
        swings is found.
    rate: for slow motion, the frames that were filmed in a true second.
    sheet: a PNG to write, which shows the marks.
    """
    return tracked(video, at, rate, sheet, [], 0)[0]

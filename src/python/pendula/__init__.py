"""Pendulum videos, and physics that you can trust.

    clip = pendula.Clip(duration=10, pendulum=[{"lengths": [1, 1], "angles_deg": [120, 150]}])
    clip.sample("theta2", [0, 1, 2])
    clip.render("double.mp4")

The keys are those of a scene file. `help(pendula.keys.PendulumKeys)` lists a pendulum's.
"""

from pendula import keys
from pendula._clip import Clip, new
from pendula._engine import version as __version__
from pendula._errors import FitError, SceneError, SceneWarning
from pendula._pictures import Frame, Video
from pendula._results import Estimate, Fit, GoldenResult
from pendula._tracking import track
from pendula._work import options
from pendula.kinds import Table

__all__ = [
    "Clip",
    "Estimate",
    "Fit",
    "FitError",
    "Frame",
    "GoldenResult",
    "SceneError",
    "SceneWarning",
    "Table",
    "Video",
    "__version__",
    "keys",
    "new",
    "options",
    "track",
]

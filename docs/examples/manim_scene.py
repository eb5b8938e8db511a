"""Pendula's motion drives objects in a Manim scene. Run it with: manim -ql manim_scene.py"""

import numpy as np
from manim import BLUE, GREEN, ORIGIN, Dot, Scene, TracedPath, ValueTracker, VMobject, linear

import pendula

SCALE = 1.6  # Manim's units to a metre


class DoublePendulum(Scene):  # type: ignore[misc]
    def construct(self) -> None:
        clip = pendula.Clip(duration=8, pendulum=[{"lengths": [1, 1], "angles_deg": [120, 150]}])
        time = ValueTracker(0)

        def place(bob: int) -> list[float]:
            x, y = clip.sample([f"x{bob}", f"y{bob}"], time.get_value()).values()
            return [SCALE * float(x), SCALE * float(y), 0]

        upper = Dot(place(1), color=BLUE).add_updater(lambda dot: dot.move_to(place(1)))
        lower = Dot(place(2), color=GREEN).add_updater(lambda dot: dot.move_to(place(2)))
        rods = VMobject().add_updater(
            lambda line: line.set_points_as_corners(np.array([ORIGIN, place(1), place(2)]))
        )
        self.add(rods, upper, lower, TracedPath(lower.get_center, stroke_color=GREEN))
        self.play(time.animate.set_value(clip.duration), run_time=clip.duration, rate_func=linear)

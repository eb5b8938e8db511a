"""The video of double.toml, written as a Manim user would write it."""

import numpy as np
from manim import (
    BLUE,
    GRAY,
    GREEN,
    UP,
    Dot,
    Line,
    Scene,
    Text,
    TracedPath,
    ValueTracker,
    linear,
)

GRAVITY = 9.8067
LENGTH = 1.6
STEP = 0.001
DURATION = 60
PIVOT = np.array([0.0, -0.5, 0.0])


def rates(state: np.ndarray) -> np.ndarray:
    """Time derivative of (theta1, theta2, omega1, omega2) for equal links."""
    a, b, wa, wb = state
    cos, sin = np.cos(a - b), np.sin(a - b)
    upper = -sin * wb**2 - 2 * GRAVITY / LENGTH * np.sin(a)
    lower = sin * wa**2 - GRAVITY / LENGTH * np.sin(b)
    det = 2 - cos**2
    return np.array([wa, wb, (upper - cos * lower) / det, (2 * lower - cos * upper) / det])


def integrate() -> list[np.ndarray]:
    """The state after every RK4 step."""
    states = [np.array([np.pi + 0.01, np.pi, 0.0, 0.0])]
    for _ in range(round(DURATION / STEP)):
        y = states[-1]
        k1 = rates(y)
        k2 = rates(y + STEP / 2 * k1)
        k3 = rates(y + STEP / 2 * k2)
        k4 = rates(y + STEP * k3)
        states.append(y + STEP / 6 * (k1 + 2 * k2 + 2 * k3 + k4))
    return states


class DoublePendulum(Scene):
    """Title, pivot, trail, rods and bobs, for 60 s and a 1 s hold."""

    def construct(self) -> None:
        states = integrate()
        clock = ValueTracker(0)

        def joint(links: int) -> np.ndarray:
            angles = states[round(clock.get_value() / STEP)][:links]
            reach = np.array([np.sin(angles).sum(), -np.cos(angles).sum(), 0.0])
            return PIVOT + LENGTH * reach

        def rod(link: int) -> Line:
            line = Line(joint(link - 1), joint(link), color=GRAY, stroke_width=3)
            return line.add_updater(lambda m: m.put_start_and_end_on(joint(link - 1), joint(link)))

        def bob(link: int, color: str) -> Dot:
            return Dot(joint(link), color=color).add_updater(lambda m: m.move_to(joint(link)))

        title = Text("Double Pendulum Simulation", font="Latin Modern Roman")
        title.scale_to_fit_width(6.4).to_edge(UP)
        trail = TracedPath(lambda: joint(2), stroke_color=GREEN, stroke_width=3, stroke_opacity=0.8)
        self.add(title, Dot(PIVOT), trail, rod(1), rod(2), bob(1, BLUE), bob(2, GREEN))
        self.play(clock.animate.set_value(DURATION), run_time=DURATION, rate_func=linear)
        self.wait(1)

"""Times 100,000 samples of a minute of the double pendulum, beside DOP853 with the same error."""

import statistics
import subprocess
import sys
import time
from functools import partial
from itertools import count
from math import cos, radians, sin

import numpy as np
from scipy.integrate import solve_ivp

import pendula

G = 9.80665
TIMES = np.linspace(0, 60, 100_000)
EARLY = TIMES[TIMES <= 10]
STATE = ["theta1", "theta2", "omega1", "omega2"]


def by_pendula(times, quantities=STATE, **keys):
    double = {"lengths": [1, 1], "angles_deg": [120, 150], **keys}
    clip = pendula.Clip(duration=60, pendulum=[double])
    return list(clip.sample(quantities, times).values())


def slope(_, state):
    a, b, rate_a, rate_b = state.tolist()
    s, c = sin(a - b), cos(a - b)
    first, second = -s * rate_b**2 - 2 * G * sin(a), s * rate_a**2 - G * sin(b)
    return (
        rate_a,
        rate_b,
        (first - c * second) / (2 - c * c),
        (2 * second - c * first) / (2 - c * c),
    )


def by_scipy(times, tolerance):
    start = [radians(120), radians(150), 0, 0]
    return solve_ivp(
        slope, (0, times[-1]), start, "DOP853", times, rtol=tolerance, atol=tolerance
    ).y


def seconds(work):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(7))


true = np.array(by_pendula(EARLY, method="exact"))
error = np.abs(by_pendula(EARLY) - true).max()
# The loosest that does as well, in steps of a quarter of a decade.
tolerances = (10 ** (-k / 4) for k in count(24))
tolerance = next(t for t in tolerances if np.abs(by_scipy(EARLY, t) - true).max() <= error)
theirs = seconds(lambda: by_scipy(TIMES, tolerance))
print(
    f"{'DOP853':<22}{1000 * theirs:6.1f} ms  tolerance {tolerance:.1e}, for an error of {error:.1e}"
)
for name, quantities in (("theta2", ["theta2"]), ("the whole state", STATE), ("x2", ["x2"])):
    ours = seconds(partial(by_pendula, TIMES, quantities))
    print(f"{name:<22}{1000 * ours:6.1f} ms  {theirs / ours:.1f} times as fast")
starting = seconds(lambda: subprocess.run([sys.executable, "-c", "import pendula"], check=True))
print(f"{'python, import pendula':<22}{1000 * starting:6.0f} ms")

"""Generated footage for the benchmark.

footage.py minute FILE    writes five swings at 1080p30, which can be played in a loop
footage.py errors PENDULA  tracks clips of many kinds, and prints how far the marks and g are out
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "cli"))
from filming import HEVC_10, G, Studio, Swinger, film, uneven_times

COLORS = [(70, 72, 84), (150, 150, 160), (200, 40, 40), (30, 30, 30), (230, 200, 40), (40, 80, 180)]


def minute(file):
    swinger = Swinger((960, 60), 870, 0.802, angle=0.3, damping=0, radius=22)
    film(file, Studio((1920, 1080), [swinger], shadow=(45, 24), noise=1.5), np.arange(271) / 30)


def random_clip(seed):
    """It has every trouble, in a size, a light and a place that the seed decides."""
    random = np.random.default_rng(seed)
    width, height = size = [(640, 360), (640, 480), (360, 640)][seed % 3]
    radius, angle = random.choice([5, 6, 8, 10, 14]), random.uniform(0.15, 0.5)
    reach = min(0.8 * height, 0.4 * width / np.sin(angle))
    color, length = COLORS[seed % len(COLORS)], random.uniform(0.5, 1.2)
    ours = Swinger((width / 2, 20), reach, length, angle, 0.03, radius, color)
    ours.head_start = random.uniform(0, 1)
    other = Swinger((0.4 * width, 20), 0.6 * reach, 0.6 * length, -angle, 0.03, radius, color)
    way = random.uniform(0, 2 * np.pi)
    shadow = radius * random.uniform(1, 5) * np.array([np.cos(way), np.sin(way)])
    shutter, noise = random.choice([1 / 500, 1 / 120, 1 / 60]), random.uniform(0, 4)
    studio = Studio(size, [ours, other], shutter, tuple(shadow), noise=noise)
    film("c.mov", studio, uneven_times(300), set(range(9, 300, 31)), 90 * (seed % 4), HEVC_10)
    return ours


def errors(program):
    found = []
    for seed in range(18):
        ours = random_clip(seed)
        click = "{:.0f},{:.0f}".format(*ours.at(0) + np.array([1.5, -0.5]))
        track = ["track", "c.mov", "--at", click, "--length", str(ours.length), "-o", "c.toml"]
        subprocess.run([program, *track], check=True, capture_output=True)
        fit = ["fit", "c.toml", "--vary", "gravity,damping,offset", "--json"]
        gravity = json.loads(subprocess.check_output([program, *fit], stderr=subprocess.DEVNULL))
        rows = np.genfromtxt("c.csv", delimiter=",", skip_header=1)
        misses = np.hypot(*(rows[:, 1:] - ours.at(rows[:, 0])).T)
        off = abs(gravity["values"]["gravity"]["value"] / G - 1)
        found.append([np.sqrt(np.nanmean(misses**2)), 100 * off, 100 * np.isnan(misses).mean()])
    for name, values in zip(("pixels RMS", "% in g", "% lost"), np.transpose(found), strict=True):
        print(
            f"{name:<22}median {np.median(values):.2g}, the worst {np.sort(values)[-3:].round(3)}"
        )


if __name__ == "__main__":
    {"minute": minute, "errors": errors}[sys.argv[1]](sys.argv[2])

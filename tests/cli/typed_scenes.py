"""Writes typed pendulums as scenes, and reads back their motion."""

import io
import json
from pathlib import Path

import numpy as np

HEAD = "duration = 2\nvideo = { size = [320, 180], fps = 20 }\n"
ELASTIC = {
    "name": "e",
    "coordinates": ["r", "theta"],
    "parameters": {"m": 0.5, "k": 20, "L": 1},
    "start": {"r": 1.4, "theta": "pi / 6"},
    "potential": "k * stretch^2 / 2",
    "define": {"stretch": "r - L"},
    "bob": [{"mass": "m", "at": ["r * sin(theta)", "-r * cos(theta)"]}],
}
CART = {
    "name": "c",
    "coordinates": ["x", "theta"],
    "parameters": {"M": 1, "m": 0.2, "L": 0.6},
    "start": {"theta": 3},
    "bob": [
        {"mass": "M", "at": ["x", 0], "shape": "cart"},
        {"mass": "m", "at": ["x + L * sin(theta)", "-L * cos(theta)"]},
    ],
}
# x = cos(w t), on a level line.
SLIDER = {
    "name": "s",
    "coordinates": ["x"],
    "parameters": {"w": 3},
    "start": {"x": 1},
    "potential": "w^2 * x^2 / 2",
    "bob": [{"mass": 1, "at": ["x", 0]}],
}


def literal(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {literal(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(value)


def write(*pendulums, **tables):
    text = HEAD + "".join(f"{key} = {literal(value)}\n" for key, value in tables.items())
    for pendulum in pendulums:
        text += "[[pendulum]]\n" + "".join(f"{k} = {literal(v)}\n" for k, v in pendulum.items())
    Path("s.toml").write_text(text)


def settings(*assignments):
    return [word for one in assignments for word in ("--set", one)]


def table(pendula, command, *arguments, file="s.toml"):
    text = pendula(command, file, *arguments, "-o", "-").stdout
    return np.genfromtxt(io.StringIO(text), delimiter=",", names=True, dtype=None, encoding="utf-8")


def added(*names):
    return [word for name in names for word in ("--add", name)]


def checked(pendula, *arguments):
    return json.loads(pendula("check", "s.toml", "--json", *arguments).stdout)

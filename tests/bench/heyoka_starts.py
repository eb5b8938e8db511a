"""Follows pendulums for ten seconds with heyoka, for bench.py.

heyoka_starts.py starts CSV    times batch mode on the starts in a map's CSV, and measures errors
heyoka_starts.py exact BITS    times a triple pendulum at a fixed precision
"""

import json
import sys
import time

import heyoka as hy
import numpy as np

G = 9.80665
SECONDS = 10


def double_pendulum():
    a, b, u, v = hy.make_vars("a", "b", "u", "v")
    sin, cos = hy.sin(a - b), hy.cos(a - b)
    upper = -sin * v * v - 2 * G * hy.sin(a)
    lower = sin * u * u - G * hy.sin(b)
    second = (2 * lower - cos * upper) / (2 - cos * cos)
    return [(a, u), (b, v), (u, (upper - cos * second) / 2), (v, second)]


def follow(starts, tolerance):
    """The last angles and the seconds that they took, less the compiling."""
    lanes = hy.recommended_simd_size()
    solver = hy.taylor_adaptive_batch(double_pendulum(), np.zeros((4, lanes)), tol=tolerance)
    ends = np.empty_like(starts)
    began = time.perf_counter()
    for first in range(0, starts.shape[1], lanes):
        solver.set_time(0.0)
        solver.state[:2], solver.state[2:] = starts[:, first : first + lanes], 0
        solver.propagate_until(float(SECONDS))
        ends[:, first : first + lanes] = solver.state[:2]
    return ends, time.perf_counter() - began


def compare_starts(files):
    tables = [np.loadtxt(file, delimiter=",", skiprows=1).T for file in files]
    starts = np.radians(tables[0][:2])
    truth = follow(starts, 1e-18)[0]
    runs = sorted((follow(starts, 1e-9) for _ in range(3)), key=lambda run: run[1])
    errors = [
        float(np.median(np.abs(ends - truth).max(axis=0)))
        for ends in (runs[1][0], *(table[2:] for table in tables))
    ]
    return {"seconds": runs[1][1], "errors": errors}


def time_exact(bits):
    """Three equal links, almost upright, by Lagrange's equations."""
    gravity = hy.expression(hy.real(G, bits))
    q, w = hy.make_vars("a", "b", "c"), hy.make_vars("u", "v", "w")
    mass = [
        [(3 - max(i, j)) * hy.cos(q[min(i, j)] - q[max(i, j)]) for j in range(3)] for i in range(3)
    ]
    force = [
        -(3 - i) * gravity * hy.sin(q[i])
        - hy.sum(
            [
                (3 - max(i, j))
                * np.sign(j - i).item()
                * hy.sin(q[min(i, j)] - q[max(i, j)])
                * w[j] ** 2
                for j in range(3)
                if j != i
            ]
        )
        for i in range(3)
    ]
    for i in range(3):
        mass[i][i] = hy.expression(hy.real(3 - i, bits))
    for j in range(3):
        for k in range(j + 1, 3):
            factor = mass[k][j] / mass[j][j]
            mass[k] = [mass[k][i] - factor * mass[j][i] for i in range(3)]
            force[k] -= factor * force[j]
    for j in reversed(range(3)):
        force[j] = (force[j] - hy.sum([mass[j][k] * force[k] for k in range(j + 1, 3)])) / mass[j][
            j
        ]
    start = [hy.real(value, bits) for value in (np.pi, np.pi, np.pi + 0.01, 0, 0, 0)]
    solver = hy.taylor_adaptive(
        [*zip(q, w, strict=True), *zip(w, force, strict=True)],
        start,
        fp_type=hy.real,
        compact_mode=True,
    )
    began = time.perf_counter()
    solver.propagate_until(hy.real(SECONDS, bits))
    return {"seconds": time.perf_counter() - began, "angle": float(solver.state[0])}


if __name__ == "__main__":
    task, *rest = sys.argv[1:]
    print(json.dumps(compare_starts(rest) if task == "starts" else time_exact(int(rest[0]))))

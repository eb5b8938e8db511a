"""method = "taylor", with each kind of pendulum, family and map."""

import io
import json

import numpy as np
import pytest
from decoding import picture, sequence

HEAD = 'duration = 2\nvideo = { size = [160, 90], fps = 10 }\nphysics.method = "taylor"\n'
DOUBLE = '[[pendulum]]\nname = "a"\nlengths = [1, 0.7]\nangles_deg = [120, 150]\n'
TYPED = """[[pendulum]]
coordinates = ["r", "q"]
start = { r = 1.3, q = 0.8, w = 0.1 }
potential = "10 * (r - 1)^2 + exp(-r) + log(1 + q^2) + 0.1 * r^2.5"
forces = { q = "-0.1 * tanh(3 * q_dot) + 0.3 * w * cos(2 * t)" }
rates = { w = "sqrt(1 + q^2) - w" }
bob = [{ mass = 1, at = ["r * sin(q)", "-r * cos(q) + 0.02 * sin(7 * t)"] }]
"""
SCENES = {
    "chain": DOUBLE,
    "driven": DOUBLE + "damping = 0.1\ntorque = { amplitude = 2, frequency_hz = 0.7 }\n",
    "springs": DOUBLE
    + '[[pendulum]]\nname = "b"\nlengths = [1]\nangles_deg = [20]\npivot = [3, 0]\n'
    + '[[spring]]\nbetween = ["a", "b"]\nstiffness = 3\n',
    "sweep": DOUBLE + 'sweep = { vary = "length2", range = [0.5, 1], count = 20 }\n',
    "crowd": DOUBLE + "ensemble = { count = 300, spread_deg = [5, 0] }\n",
    "typed": TYPED,
}
FINE_RK4 = ["--set=physics.method=rk4", "--set=physics.step=0.0001"]


def table(done):
    return np.genfromtxt(io.StringIO(done.stdout), delimiter=",", skip_header=1)


@pytest.mark.parametrize("name", SCENES)
def test_it_agrees_with_fine_rk4(pendula, scene, name):
    scene.write_text(HEAD + SCENES[name])
    simulate = ["simulate", scene, "--every=0.317", "-o", "-"]
    ours, other = table(pendula(*simulate)), table(pendula(*simulate, *FINE_RK4))
    assert 0 < np.nanmax(np.abs(ours - other)) < 1e-5


@pytest.mark.parametrize("method", ["taylor", "exact"])
@pytest.mark.parametrize(
    "push",
    [
        "100 * exp(-((t - 1.62) / 0.005)^2)",
        "tanh(900 * (t - 1.1)) - tanh(900 * (t - 1.15))",
        "5 * sin(20 * t)^32",
        "5 * (0.6 - 0.4 * cos(30 * t))^200",
    ],
)
def test_no_step_passes_over_a_short_push(pendula, scene, method, push):
    bob = 'bob = [{ mass = 1, at = ["sin(q)", "-cos(q)"] }]'
    scene.write_text(f'{HEAD}[[pendulum]]\ncoordinates = ["q"]\nforces.q = "{push}"\n{bob}')
    simulate = ["simulate", scene, "--every=2", "-o", "-"]
    ours = table(pendula(*simulate, f"--set=physics.method={method}"))
    other = table(pendula(*simulate, *FINE_RK4))
    assert np.nanmax(np.abs(other[1, 3:5])) > 0.01
    assert np.nanmax(np.abs(ours - other)) < 1e-6


def test_what_is_asked_for_does_not_change_the_motion(pendula, scene):
    scene.write_text(HEAD + SCENES["crowd"])
    simulate = ["simulate", scene, "-o", "-"]
    seldom = pendula(*simulate, "--every=1").stdout.splitlines()
    often = pendula(*simulate, "--every=0.0625", "--set=physics.step=0.003").stdout.splitlines()
    assert set(seldom) < set(often)
    backwards = "--set=playback=[{at=0,speed=1},{at=1.5,speed=-2}]"
    pendula("render", scene, backwards, "-o", "f/%02d.png")
    pendula("frame", scene, backwards, "--at=1.8", "-o", "one.png")
    assert (sequence("f")[18] == picture("one.png")).all()


@pytest.mark.parametrize("tolerance", [1e-6, 1e-9, 1e-12])
def test_its_horizon_is_where_it_leaves_the_exact_motion(pendula, scene, tolerance):
    scene.write_text(HEAD + DOUBLE + "[camera]\ncenter = [0, 0]\nheight = 4\n")
    own = [scene, "--set=duration=25", f"--set=physics.tolerance={tolerance}"]
    horizon = json.loads(pendula("check", *own, "--json").stdout)["pendulums"][0]["true_until"]
    simulate = ["simulate", *own, "--every=0.05", "-o", "-"]
    ours, exact = (
        np.genfromtxt(io.StringIO(pendula(*simulate, *more).stdout), delimiter=",", names=True)
        for more in ([], ["--set=physics.method=exact"])
    )
    gap = np.hypot(ours["x2"] - exact["x2"], ours["y2"] - exact["y2"])
    # As for RK4, it may be 3 s early and half a second late.
    assert -3 < horizon - ours["t"][np.argmax(gap > 4 / 90)] < 0.5


@pytest.mark.parametrize(
    "keys",
    [
        'kind = "flip"',
        'kind = "angles"',
        'kind = "until"\nuntil = "x2 > 1"',
        'kind = "value"\nvalue = "omega1"\ny = "length2"\ny_range = [0.5, 1]',
    ],
)
def test_maps_agree_with_fine_rk4(pendula, scene, keys):
    scene.write_text(f"{HEAD}{DOUBLE}[[map]]\ncells = [9, 7]\n{keys}")
    command = ["map", scene, "--at=1.5", "-o", "-"]
    ours, other = table(pendula(*command)), table(pendula(*command, *FINE_RK4))
    assert np.isfinite(ours[:, 2]).sum() > 10
    np.testing.assert_allclose(ours, other, atol=1e-4)


@pytest.mark.parametrize("method", ["taylor", "rk4"])
@pytest.mark.parametrize(
    "kind",
    [
        '"flip"',
        '"angles"',
        '"divergence"',
        '"until"\nuntil = "x2 > 1"',
        '"value"\nvalue = "x2 + omega1^2"',
        '"nearest"\npoints = [[1, 0], [0, -1]]',
    ],
)
@pytest.mark.parametrize("more", ["", "torque = { amplitude = 3, frequency_hz = 0.3 }\n"])
def test_only_a_symmetric_map_is_mirrored(pendula, scene, method, kind, more):
    ranges = "x_range = [-160, 160]\ny_range = [-128, 128]"
    scene.write_text(f"{HEAD}{DOUBLE}{more}[[map]]\nkind = {kind}\ncells = [8, 8]\n{ranges}")
    command = ["map", scene, "--at=1.9", f"--set=physics.method={method}", "-o", "-"]
    lower = table(pendula(*command, "--set=map.y_range=[-128,0]", "--set=map.cells=[8,4]"))
    np.testing.assert_allclose(table(pendula(*command))[32:], lower, atol=1e-9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TYPED.replace("tanh(3 * q_dot)", "abs(q_dot)"), "is not smooth"),
        (TYPED.replace("tanh(3 * q_dot)", "atan2(q, r)"), "jumps by a whole turn"),
        (DOUBLE + "quadratic_drag = 0.1", "has no Taylor series"),
        (DOUBLE + "dry_friction = [0.1, 0.1]", 'must be "rk4"'),
        ("physics.tolerance = 0.1\n" + DOUBLE, "physics.tolerance"),
    ],
)
def test_what_has_no_series_is_refused(pendula, scene, text, cause):
    scene.write_text(HEAD + text)
    assert cause in pendula("check", scene, status=2).stderr


def test_a_tolerance_without_the_method_is_pointed_out(pendula, scene):
    scene.write_text("duration = 1\nphysics.tolerance = 1e-6\n" + DOUBLE)
    assert "'physics.tolerance' has no effect" in pendula("check", scene).stderr

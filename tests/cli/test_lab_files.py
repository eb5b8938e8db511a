"""Files as school labs make them, and the result that a student hands in.

The true motions come from SciPy.
"""

import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from test_fit import motion

G, LENGTH, DAMPING = 9.80665, 0.8, 0.05
RATE = np.sqrt(G / LENGTH)
TIMES = np.arange(360) / 30
NOISE = 0.001
ANGLE = "angles_rad = ['a']"
POINTS = "points = [['x', 'y']]"


def swing(start=0.2, damping=DAMPING, drag=0, dry=0):
    """Its angles and rates."""

    def slope(_, state):
        angle, rate = state
        friction = damping * rate + drag * rate * abs(rate) + dry * np.tanh(300 * rate)
        return [rate, -(RATE**2) * np.sin(angle) - friction]

    return solve_ivp(slope, TIMES[[0, -1]], [start, 0], t_eval=TIMES, rtol=1e-9, atol=1e-11).y


def noisy(values, size=NOISE):
    return values + np.random.default_rng(3).normal(0, size, np.shape(values))


def write(columns, measured, model=""):
    rows = np.column_stack(list(columns.values()))
    np.savetxt("d.csv", rows, "%.7f", ",", header=",".join(columns), comments="")
    Path("s.toml").write_text(
        f"duration = 5\n[[pendulum]]\nname = 'lab'\nlengths = [{LENGTH}]\n"
        f"[pendulum.measured]\nfile = 'd.csv'\n{measured}\n"
        f"[[pendulum]]\nname = 'model'\nlengths = [{LENGTH}]\nstart_from = 'lab'\n"
        f"gravity = 9\nstep = 0.01\n{model}"
    )


def fit(pendula, vary="gravity,damping", *flags, scene="s.toml"):
    return json.loads(pendula("fit", scene, "--vary", vary, "--json", *flags).stdout)


def assert_true(result, **others):
    assert result["converged"] and result["explains_the_data"]
    for name, true in {"gravity": G, "damping": DAMPING, **others}.items():
        found = result["values"][name]
        assert abs(found["value"] - true) < 3.5 * found["error"] < 0.1 * abs(true), name


def largest_gap(pendula):
    """Between the two pendulums of the fitted scene."""
    found = motion(pendula, "f.toml", 0.1, 1)
    return np.abs(found["lab"] - found["model"]).max()


def test_where_chooses_rows_and_row_is_a_clock(pendula):
    angles = np.r_[np.zeros(40), noisy(swing()[0]), np.ones(50)]
    kinds = np.r_[np.ones(400), np.zeros(50)]
    chosen = "time = 'row / 30'\nwhere = 'not (kind == 0) and row >= 40'"
    write({"a": angles, "kind": kinds}, f"{ANGLE}\n{chosen}")
    result = fit(pendula)
    assert_true(result, theta1=0.2)
    assert result["seconds"] == pytest.approx(TIMES[-1])
    assert result["rms_deg"] == pytest.approx(np.degrees(NOISE), rel=0.1)
    assert result["noise_deg"] == pytest.approx(np.degrees(NOISE), rel=0.15)


@pytest.mark.parametrize(
    "before",
    [np.full(90, 0.2), np.r_[np.zeros(30), np.linspace(0, 0.2, 30), np.full(30, 0.2)]],
    ids=["held", "pulled aside"],
)
def test_the_release_is_found_and_the_fitted_scene_starts_there(pendula, before):
    write({"t": np.arange(450) / 30, "a": noisy(np.r_[before, swing()[0]])}, ANGLE)
    result = fit(pendula, "gravity,damping", "-o", "f.toml")
    assert_true(result)
    assert result["releases"][0]["seconds"] == pytest.approx(3, abs=0.05)
    assert largest_gap(pendula) < 4 * NOISE
    assert "held still" in pendula("fit", "s.toml", "--vary", "gravity,damping").stdout
    assert fit(pendula, scene="f.toml")["releases"] == []


@pytest.mark.parametrize("start", [0.02, 1.5, 3.1])
def test_a_free_swing_is_never_taken_for_a_held_one(pendula, start):
    write({"t": TIMES, "a": noisy(swing(start, 0.002)[0])}, ANGLE)
    assert fit(pendula)["releases"] == []


@pytest.mark.parametrize(
    ("second", "keys"),
    [(TIMES + 20, ""), (TIMES, ""), (TIMES + 12, "run = 'run'")],
    ids=["after a gap", "a new clock", "by number"],
)
def test_runs_are_fitted_together_each_from_its_own_start(pendula, second, keys):
    held = np.r_[np.full(60, -0.5), swing(-0.5)[0][:-60]]
    angles = noisy(np.r_[swing()[0], held])
    write(
        {"t": np.r_[TIMES, second], "a": angles, "run": np.repeat([1, 2], 360)}, f"{ANGLE}\n{keys}"
    )
    both = fit(pendula)
    assert_true(both)
    assert both["runs"] == 2 and [one["run"] for one in both["releases"]] == [2]
    assert "2 runs" in both["warnings"][0]
    first = fit(pendula, "gravity,damping", "--set", "pendulum.lab.measured.where='run == 1'")
    assert both["values"]["gravity"]["error"] < 0.7 * first["values"]["gravity"]["error"]


@pytest.mark.parametrize("zero", [0.03, np.pi / 2])
def test_a_zero_that_is_off_is_fitted_and_written(pendula, zero):
    write({"t": TIMES, "a": noisy(swing()[0]) + zero}, ANGLE)
    assert_true(fit(pendula, "gravity,damping,offset", "-o", "f.toml"), offset1=zero)
    assert largest_gap(pendula) < 4 * NOISE
    assert_true(fit(pendula, "gravity,damping,offset", scene="f.toml"), offset1=zero)


def pixels(angles):
    """From the top left of a picture that does not show the pivot."""
    points = noisy(np.c_[300 + 600 * np.sin(angles), -150 + 600 * np.cos(angles)], 0.3)
    return {"t": TIMES, "x": points[:, 0], "y": points[:, 1]}


@pytest.mark.parametrize("origin", ["'auto'", "[300, -150]"])
def test_points_are_measured_from_the_pivot(pendula, origin):
    write(pixels(swing()[0]), f"{POINTS}\ny_down = true\norigin = {origin}")
    assert_true(fit(pendula, "gravity,damping,offset"))
    assert motion(pendula, "s.toml", 1, 1)["lab"][0, 1] == pytest.approx(0.2, rel=0.02)


def test_one_stray_point_does_not_move_the_pivot_that_is_found(pendula):
    columns = pixels(swing()[0])
    columns["x"][100] = columns["y"][100] = 0
    write(columns, f"{POINTS}\ny_down = true\norigin = 'auto'")
    assert motion(pendula, "s.toml", 1, 1)["lab"][0, 1] == pytest.approx(0.2, rel=0.02)


@pytest.mark.parametrize(("key", "unit"), [("velocities_rad", 1), ("velocities_deg", 180 / np.pi)])
def test_a_gyroscope_with_a_bias_gives_the_angles_and_g(pendula, key, unit):
    angles, rates = swing(0.6)
    write({"t": TIMES, "w": unit * (noisy(rates, 0.003) + 0.02)}, f"{key} = ['w']")
    drawn = motion(pendula, "s.toml", 1 / 30, 1)["lab"][:, 1]
    assert drawn == pytest.approx(angles[: len(drawn)], abs=0.003)
    assert_true(fit(pendula, "gravity,damping,offset"), offset1=0.02, theta1=0.6)


def test_a_rulers_error_is_carried_into_g_but_not_into_the_period(pendula):
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE)
    assert (
        "takes length1 to be exact" in pendula("fit", "s.toml", "--vary", "gravity,damping").stdout
    )
    alone = fit(pendula)
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE, "uncertainty = { lengths = [0.001] }")
    result = fit(pendula)
    own, ruler = alone["values"]["gravity"]["error"], G * 0.001 / LENGTH
    gravity = result["values"]["gravity"]
    assert list(gravity["budget"].values()) == pytest.approx([own, ruler], rel=0.001)
    assert gravity["error"] == pytest.approx(np.hypot(own, ruler), rel=0.001)
    for name, true in (("period", 2 * np.pi / RATE), ("Q", RATE / DAMPING)):
        found = result["swing"][name]
        assert abs(found["value"] - true) < 3.5 * found["error"] < 0.05 * true
        assert found["error"] == pytest.approx(alone["swing"][name]["error"], rel=0.01)
    said = pendula("fit", "s.toml", "--vary", "gravity,damping").stdout
    assert re.search(r"result: g = 9\.80\d ± 0\.012 m/s², period", said) and "exact" not in said


def test_a_typed_parameter_can_have_an_uncertainty(pendula):
    write({"t": TIMES, "a": noisy(swing(damping=0)[0])}, ANGLE)
    typed = """coordinates = ["theta"]
parameters = { L = 0.8 }
uncertainty.parameters = { L = 0.002 }
bob = [{ mass = 1, at = ["L * sin(theta)", "-L * cos(theta)"] }]
start = { theta = 0.2 }
"""
    text = Path("s.toml").read_text()
    Path("s.toml").write_text(text.replace("lengths = [0.8]\nstart_from = 'lab'\n", typed))
    error = fit(pendula, "gravity")["values"]["gravity"]["error"]
    assert error == pytest.approx(G * 0.002 / LENGTH, rel=0.01)


def test_json_has_no_error_for_what_the_data_cannot_fix(pendula):
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE)
    values = fit(pendula, "gravity,lengths,damping")["values"]
    assert values["gravity"]["error"] is None and values["length1"]["error"] is None
    assert values["gravity / length1"]["value"] == pytest.approx(RATE**2, rel=0.001)
    failed = pendula("fit", "s.toml", "--vary", "damping", "--json", status=1)
    assert json.loads(failed.stdout)["converged"] is False


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "friction"),
    [
        ("linear", {}),
        ("quadratic", {"damping": 0, "drag": 0.05}),
        ("dry", {"damping": 0, "dry": 0.1}),
        ("linear and quadratic", {"drag": 0.05}),
    ],
)
def test_the_comparison_names_the_true_friction(pendula, name, friction):
    write({"t": TIMES, "a": noisy(swing(0.8, **friction)[0], 0.0003)}, ANGLE, "damping = 0.02")
    result = fit(pendula, "gravity", "--compare-friction", "-o", "f.toml")
    assert [one["name"] for one in result["friction"] if one["supported"]] == [name]
    assert result["values"]["gravity"]["value"] == pytest.approx(G, rel=0.0002)
    model = tomllib.loads(Path("f.toml").read_text())["pendulum"][1]
    assert (model["damping"] > 0) == ("linear" in name) and largest_gap(pendula) < 0.002


@pytest.mark.parametrize(
    ("columns", "measured", "model", "words"),
    [
        ("angles", f"{ANGLE}\nwhere = 't > 99'", "", "is true for none of the 360 rows"),
        ("angles", f"{ANGLE}\nwhere = 'run == 1'", "", "no such column"),
        ("angles", f"{ANGLE}\nskip = 99", "", "leaves nothing"),
        ("angles", f"{ANGLE}\ny_down = true", "", "only for 'points'"),
        ("angles", ANGLE, "uncertainty = { lengths = [-1] }", "uncertainty.lengths"),
        ("angles", ANGLE, "uncertainty = { lengths = [1, 1] }", "one for each link"),
        ("angles", ANGLE, "uncertainty.parameters = { k = 1 }", '"k" is not one'),
        ("angles", "velocities_rad = ['t']", "", "does not swing"),
        ("angles", "velocities_rad = ['a * 200']", "", "velocities_deg"),
        ("pixels", POINTS, "", 'write origin = "auto"'),
        ("pixels", f"{POINTS}\norigin = 'pivot'", "", '[x, y], or "auto"'),
        ("still", f"{POINTS}\norigin = 'auto'", "", "not show enough of a circle"),
        ("tiny", f"{POINTS}\norigin = 'auto'", "", "not show enough of a circle"),
    ],
)
def test_a_fault_names_its_cause(pendula, columns, measured, model, words):
    angles = swing()[0]
    size = {"pixels": 1, "tiny": 0.05}.get(columns, 0)
    write(
        {"t": TIMES, "a": angles} if columns == "angles" else pixels(size * angles), measured, model
    )
    said = pendula("check", "s.toml", status=2).stderr
    assert said.startswith("s.toml:") and words in said

"""A typed pendulum has all that a chain has, and bad input names its cause."""

import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT
from decoding import frames, picture
from typed_scenes import CART, ELASTIC, SLIDER, added, checked, literal, settings, table, write

MOVING_START = {**SLIDER, "start": {"x": "w / 3"}}


def test_every_quantity_has_its_value(pendula):
    write({**ELASTIC, "pivot": [1, 2]})
    names = ("stretch", "p_theta", "r_ddot", "speed1", "z1", "k", "theta_deg")
    rows = table(pendula, "simulate", "--every", 0.5, *added(*names))
    assert rows.dtype.names[3:10] == ("r", "theta", "r_dot", "theta_dot", "x1", "y1", "energy")
    r, theta, turning = rows["r"], rows["theta"], rows["theta_dot"]
    assert rows["x1"] == pytest.approx(1 + r * np.sin(theta))
    assert rows["stretch"] == pytest.approx(r - 1)
    assert rows["p_theta"] == pytest.approx(0.5 * r**2 * turning)
    assert rows["r_ddot"] == pytest.approx(r * turning**2 + 9.80665 * np.cos(theta) - 40 * (r - 1))
    assert rows["speed1"] == pytest.approx(np.hypot(rows["r_dot"], r * turning))
    assert rows["theta_deg"] == pytest.approx(np.degrees(theta))
    assert rows["energy"] == pytest.approx(1.6 - 0.7 * 9.80665 * np.cos(np.pi / 6))
    assert (set(rows["z1"]), set(rows["k"])) == ({0}, {20})


def test_names_are_exact_and_win_over_pendulas_own(pendula):
    bobs = [{"mass": "m", "at": ["x1 + 5", 0]}, {"mass": "M", "at": ["x2", 0]}]
    pair = {"coordinates": ["x1", "x2"], "parameters": {"m": 1, "M": 4}, "bob": bobs}
    write({**pair, "forces": {"x1": 1, "x2": 1}})
    rows = table(pendula, "simulate", "--every", 2)
    assert (rows["x1"][1], rows["x2"][1]) == pytest.approx((2, 0.5))


def test_a_sweep_varies_a_parameter_and_the_start_that_uses_it(pendula):
    write({**MOVING_START, "sweep": {"vary": "w", "range": [2, 4], "count": 3}})
    rows = table(pendula, "simulate", "--every", 1)
    w = 2 + rows["member"]
    assert rows["x"] == pytest.approx(w / 3 * np.cos(w * rows["t"]), abs=1e-9)


def test_a_sweep_is_measured_across_its_members(pendula):
    sweep = {"vary": "w", "range": [4, 8], "count": 5}
    write({**SLIDER, "sweep": sweep}, plot=[{"kind": "sweep", "y": "period"}])
    rows = pendula("plot", "s.toml", "--set", "duration=8", "-o", "-").stdout.splitlines()[1:]
    periods = [float(row.split(",")[-1]) for row in rows]
    assert periods == pytest.approx(2 * np.pi / np.arange(4, 9), rel=1e-6)


@pytest.mark.parametrize("count", [5, 701])
def test_an_ensemble_spreads_by_name(pendula, count):
    write({**SLIDER, "ensemble": {"count": count, "spread": {"x_dot": 3}}})
    rows = table(pendula, "simulate", "--every", 1)
    share = rows["member"] / (count - 1)
    assert rows["x"] == pytest.approx(
        np.cos(3 * rows["t"]) + share * np.sin(3 * rows["t"]), abs=1e-9
    )
    pendula("frame", "s.toml", "--at", 0.5, "-o", "f.png")
    assert picture("f.png")[..., :3].max() > 100


def test_a_map_takes_parameters_and_shows_any_value(pendula):
    grid = {"x": "w", "x_range": [1, 4], "y": "x_dot", "y_range": [0, 2], "cells": [6, 4]}
    write(MOVING_START, map=[{**grid, "kind": "value", "value": "x1 + 10 * x_dot"}])
    cells = table(pendula, "map")
    w, push = cells["start_w"], cells["start_x_dot"]
    x = w / 3 * np.cos(2 * w) + push / w * np.sin(2 * w)
    rate = -(w**2) / 3 * np.sin(2 * w) + push * np.cos(2 * w)
    assert cells["value"] == pytest.approx(x + 10 * rate, abs=1e-7)
    write(
        MOVING_START, map=[{**grid, "kind": "nearest", "points": [[-0.5, 0], [0.5, 0], [1, 0, 9]]}]
    )
    assert list(table(pendula, "map")["nearest"]) == list(np.where(x < 0, 1, 2))
    write(SLIDER, map=[{**grid, "kind": "until", "until": "x < 0 and t > 0.1"}])
    crossing = (np.pi - np.arctan2(w, push)) / w
    found = np.nan_to_num(table(pendula, "map")["time"], nan=2)
    assert found == pytest.approx(np.minimum(crossing, 2), abs=1.1e-3)


def test_a_chains_map_takes_its_parameters_too(pendula):
    chain = {"lengths": [1], "angles_deg": [0.01]}
    grid = {"x": "length1", "x_range": [0, 2], "y": "gravity", "y_range": [5, 15], "cells": [4, 3]}
    write(chain, map=[{**grid, "kind": "value", "value": "theta1_deg", "pendulums": [4, 3]}])
    cells = table(pendula, "map")
    swing = np.cos(2 * np.sqrt(cells["start_gravity"] / cells["start_length1"]))
    assert cells["value"] == pytest.approx(0.01 * swing, abs=1e-8)
    pendula("frame", "s.toml", "--at", 1, "-o", "f.png")
    refusal = pendula("check", "s.toml", "--set", "map.x_range=[-1,1]", status=2).stderr
    assert "length1 cannot be negative" in refusal


def test_a_pair_parts(pendula):
    other = {"name": "b", "like": "s", "parameters": {"w": 3.1}}
    write(SLIDER, other, parting={"distance": 0.1}, readout=[{"quantity": "separation"}])
    t = np.linspace(0, 2, 200_001)
    parts = t[np.argmax(np.abs(np.cos(3 * t) - np.cos(3.1 * t)) > 0.1)]
    assert checked(pendula)["partings"][0]["sim_time"] == pytest.approx(parts, abs=2e-3)


def test_a_loop_ends_on_its_period(pendula):
    write(SLIDER, loop=True)
    assert re.search(r"2\.094", pendula("check", "s.toml").stderr)


def test_a_chapter_carries_it_on(pendula):
    camera = {"center": [0, -1], "height": 3}
    write(ELASTIC, camera=camera)
    first = {"duration": 1, "pendulum": [ELASTIC]}
    chapters = literal([first, {"duration": 1, "carry_on": True, "camera": camera}])
    Path("l.toml").write_text(f"video = {{ size = [320, 180], fps = 20 }}\nchapter = {chapters}\n")
    for name in "ls":
        pendula("frame", f"{name}.toml", "--at", 1.5, "-o", f"{name}.png")
    assert np.abs(picture("l.png") - picture("s.png")).max() <= 2


def test_its_motion_can_be_heard(pendula):
    write(SLIDER, sound=[{"pitch": "x"}, {"kind": "notes"}])
    pendula("render", "s.toml", "-o", "v.mp4")
    assert b"mp4a" in Path("v.mp4").read_bytes()


def test_a_fit_finds_any_parameter(pendula):
    write(
        {
            **ELASTIC,
            "forces": {"r": "-c * r_dot"},
            "parameters": {"m": 0.5, "k": 23, "L": 1, "c": 0.07},
        }
    )
    pendula("simulate", "s.toml", "--set", "duration=10", "--every", 0.02, "-o", "run.csv")
    model = {
        **ELASTIC,
        "forces": {"r": "-c * r_dot"},
        "parameters": {"m": 0.5, "k": 21, "L": 1, "c": 0},
    }
    measured = {"file": "run.csv", "values": {"r": "r", "theta": "theta"}}
    write(model, {"name": "lab", "like": "e", "measured": measured})
    pendula("fit", "s.toml", "--vary", "k,c", "-o", "f.toml")
    fitted = tomllib.loads(Path("f.toml").read_text())["pendulum"][0]
    assert fitted["parameters"] == pytest.approx({"m": 0.5, "k": 23, "L": 1, "c": 0.07}, rel=1e-4)
    assert fitted["start"]["r"] == pytest.approx(1.4, rel=1e-4)


def test_a_motion_from_elsewhere_needs_no_masses(pendula):
    t = np.arange(0, 2.01, 0.02)
    rows = np.transpose([t, np.sin(t), t**2 / 4, 5 * np.cos(t)])
    np.savetxt("run.csv", rows, delimiter=",", header="time,cart,pole,Force", comments="")
    measured = {"file": "run.csv", "values": {"x": "cart", "theta": "pole", "u": "force"}}
    bobs = [{"at": ["x", 0], "shape": "cart"}, {"at": ["x + sin(theta)", "cos(theta)"]}]
    played = {"coordinates": ["x", "theta"], "bob": bobs, "measured": measured}
    arrow = {"kind": "vector", "link": 1, "vector": ["u", 0], "color": "#ff0000", "scale": 5}
    write(
        played, annotation=[arrow], camera={"center": [0, 0], "height": 3}, style={"hide": ["bobs"]}
    )
    found = table(pendula, "simulate", "--every", 0.25, *added("u"))
    assert found["u"] == pytest.approx(5 * np.cos(found["t"]), abs=1e-3)
    assert found["x2"] == pytest.approx(np.sin(found["t"]) + np.sin(found["t"] ** 2 / 4), abs=1e-4)
    pendula("frame", "s.toml", "--at", 0.5, "-r", "1280x720", "-o", "f.png")
    red = np.nonzero((picture("f.png")[..., 0] > 128) & (picture("f.png")[..., 1] < 40))[1]
    assert (red.max() - 640) / 240 == pytest.approx(np.sin(0.5) + np.cos(0.5), abs=0.02)
    pendula("frame", "s.toml", "--set", "plot=[{kind='time', y='u'}]", "--at", 1, "-o", "f.png")


def test_goldens_and_the_cache_see_a_changed_expression(pendula):
    write(ELASTIC)
    pendula("golden", "update", "s.toml", "--dir=g")
    pendula("render", "s.toml", "-o", "a.mp4")
    pendula("golden", "test", "s.toml", "--dir=g", "--set", "pendulum.potential=k*stretch^2/2")
    change = settings("pendulum.potential=k * stretch^2")
    assert "potential" in pendula("golden", "test", "s.toml", "--dir=g", *change, status=1).stdout
    pendula("render", "s.toml", *change, "-o", "b.mp4")
    assert np.abs(frames("a.mp4")[20] - frames("b.mp4")[20]).max() > 50


@pytest.mark.parametrize("camera", [{}, {"azimuth_deg": 40, "elevation_deg": 25, "distance": 6}])
def test_dragging_a_bob_solves_for_the_start(studio, camera):
    write(
        {**ELASTIC, "start": {"r": 1.2, "theta": -0.4}},
        camera={"center": [0, -1], "height": 4, **camera},
    )
    one = studio("s.toml")
    drawn = one.draw(0)
    bobs = drawn["pendulums"][0]
    target = np.add(bobs["points"][1], [0.1, -0.05])
    x, y = (target - bobs["origin"]) * [drawn["width"], -drawn["height"]] / bobs["scale"]
    drag = {"do": "drag", "path": one.path("pendulum.0"), "bob": 0, "x": x, "y": y}
    one.change("edit", edits=[{**drag, "stance": bobs["stance"]}])
    assert one.draw(0)["pendulums"][0]["points"][1] == pytest.approx(target, abs=1e-3)


def test_the_guides_apparatus_has_the_modes_that_it_says(pendula):
    guide = (ROOT / "docs/guides/apparatus.md").read_text()
    Path("s.toml").write_text("".join(re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)))
    slow, fast = checked(pendula, "--strict")["pendulums"][0]["modes_hz"]
    assert f"at {slow:.2f} Hz and {fast:.2f} Hz" in guide


def bob_at(*at):
    return {"bob": [{"mass": 1, "at": list(at)}]}


TANGLE = {f"d{i}": " + ".join(f"sin(d{i - 1} * q{j})" for j in range(14)) for i in range(1, 280)}
LQR = {"input": "u", "about": {"theta": "pi"}, "weights": {"x": 1, "theta": 1}}
FAULTS = [
    ({**ELASTIC, "potential": "k * strech^2"}, r"s\.toml:8:18: .*strech.*did you mean .stretch"),
    ({**ELASTIC, "potential": "K * r"}, "did you mean .k"),
    ({**ELASTIC, "potential": "k * (r"}, "pendulum.potential"),
    ({**ELASTIC, "define": {"stretch": "a", "a": "b + 1", "b": "stretch"}}, "a.*b.*stretch"),
    ({**ELASTIC, "coordinates": ["r", "theta", "psi"]}, "psi.*inertia"),
    ({**ELASTIC, "start": {"theta": 1}}, r"singular.*r = 0.*other coordinates"),
    (
        {**ELASTIC, "potential": 0, "define": {}, "gravity": 0, "start": {"r": 1, "r_dot": -1}},
        r"singular.* 1 s.*r = .*other coordinates",
    ),
    ({**SLIDER, "forces": {"x": "log(x)"}}, r"pendulum\.forces\.x.*finite"),
    ({"rates": {"x": "x^2"}, "start": {"x": 1}}, r"finite|without (limit|bound)"),
    ({**CART, "forces": {"x": "0 * u"}, "lqr": LQR}, "cannot (be )?control"),
    ({**ELASTIC, "coordinates": [f"q{i}" for i in range(17)]}, "at most 16"),
    ({**ELASTIC, "forces": {"thetta": 1}}, "did you mean .theta"),
    ({**ELASTIC, "start": {"r": 1, "theta": "r"}}, "only on parameters"),
    ({**ELASTIC, **bob_at("r_dot", "theta")}, "not on rates"),
    ({**ELASTIC, **bob_at("r")}, "needs 2 or 3"),
    ({**ELASTIC, "parameters": {"r": 1, "m": 1, "k": 1, "L": 1}}, '"r"'),
    ({**ELASTIC, "damping": 1}, "damping.*'forces'"),
    ({**ELASTIC, "forces": {"r": "u"}}, "add it to 'parameters'"),
    (
        {
            "coordinates": ["r", "theta", *(f"q{i}" for i in range(14))],
            "define": {"d0": " * ".join(f"q{i}" for i in range(14)), **TANGLE},
            **bob_at("d279", "d278"),
        },
        "limit of 100000 operations",
    ),
]


@pytest.mark.parametrize(("pendulum", "pattern"), FAULTS)
def test_bad_input_names_its_cause_and_gives_no_picture(pendula, pendulum, pattern):
    write(pendulum)
    refusal = pendula("render", "s.toml", "-o", "v.mp4", status=2).stderr
    assert re.search(pattern, refusal, re.DOTALL), refusal
    assert not Path("v.mp4").exists()


def test_a_parameter_that_nothing_uses_is_a_warning(pendula):
    write({**SLIDER, "parameters": {"w": 3, "drag": 1}})
    [warning] = json.loads(pendula("check", "s.toml", "--json").stdout)["warnings"]
    assert "'pendulum.parameters.drag' is not used" in warning


def test_lqr_about_a_state_that_is_no_rest_is_a_warning(pendula):
    write({**CART, "forces": {"x": "u"}, "lqr": {**LQR, "about": {"theta": 3}}})
    assert "no equilibrium" in checked(pendula)["warnings"][0]


def test_weight_that_is_counted_twice_is_a_warning(pendula):
    write({**ELASTIC, "potential": "k * stretch^2 / 2 - m * g * r * cos(theta)"})
    assert "counted already" in checked(pendula)["warnings"][0]


def test_a_definition_has_a_rate(pendula):
    write({**SLIDER, "define": {"error": "1 - 2 * x", "change": "error_dot"}})
    rows = table(pendula, "simulate", "--every", 0.5, *added("change"))
    assert rows["change"] == pytest.approx(6 * np.sin(3 * rows["t"]), abs=1e-9)


def test_the_coordinate_of_a_rolling_disc_is_an_angle(pendula):
    disc = {"mass": 1, "at": ["sin(a)", "-cos(a)"], "inertia": 0.02, "angle": "-a / 0.3"}
    write({"coordinates": ["a"], "start": {"a_deg": 50}, "bob": [disc]})
    assert table(pendula, "simulate", "--every", 1, *added("a_deg"))["a_deg"][0] == pytest.approx(
        50
    )


def test_a_curve_has_its_pendulums_colour(pendula):
    hidden = {"name": "b", "like": "s", "color": "#ff0000", "visible": False, "start": {"x": 2}}
    write(SLIDER, hidden, plot=[{"kind": "time", "of": "b", "y": "x"}])
    pendula("frame", "s.toml", "--at", 1, "-r", "1280x720", "-o", "f.png")
    assert (picture("f.png")[..., 0] - picture("f.png")[..., 1] > 200).sum() > 500

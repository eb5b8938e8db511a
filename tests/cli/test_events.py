"""Events work with all the rest, and bad input names its cause."""

import re
from pathlib import Path

import numpy as np
import pytest
from decoding import frames, picture
from event_scenes import BALL, STRING, G, cradle, of
from test_mixing import RATE
from test_sonification import stereo
from typed_scenes import added, checked, settings, table, write

DRY = {"lengths": [1], "angles_deg": [40], "dry_friction": [0.4]}
PEG = [{"at": [0, -0.6]}]


@pytest.mark.parametrize(
    ("pendulum", "vary", "key", "values"),
    [
        (BALL, "e", "parameters.e", [0, 0.4, 0.8]),
        (DRY, "dry_friction1", "dry_friction.1", [0, 0.5, 9]),
        (DRY, "quadratic_drag", "quadratic_drag", [0, 0.5]),
        (STRING, "theta1_deg", "angles_deg.1", [30, 100, 170]),
    ],
)
def test_each_member_of_a_sweep_moves_as_it_does_alone(pendula, pendulum, vary, key, values):
    write({**pendulum, "sweep": {"vary": vary, "values": values}}, physics={"step": 0.001})
    rows = table(pendula, "simulate", "--every", 0.0777)
    write(pendulum, physics={"step": 0.001})
    for member, value in enumerate(values):
        alone = table(pendula, "simulate", "--every", 0.0777, *settings(f"pendulum.{key}={value}"))
        assert rows[rows["member"] == member]["y1"] == pytest.approx(alone["y1"], abs=1e-11)


@pytest.mark.parametrize("count", [3, 601])
def test_an_ensemble_bounces_and_is_drawn(pendula, count):
    write({**BALL, "ensemble": {"count": count, "spread": {"y": 0.5}}})
    rows = table(pendula, "simulate", "--every", 0.6123)
    height, later = (rows[rows["t"] == t]["y"] for t in (0, 0.6123))
    since = 0.6123 - np.sqrt(2 * height / G)
    assert later == pytest.approx(np.sqrt(G * height / 2) * since - G * since**2 / 2, abs=1e-12)
    pendula("render", "s.toml", "-o", "v.mp4")
    assert frames("v.mp4")[12].max() > 100


def test_a_map_runs_over_a_restitution(pendula):
    cells = {"x": "e", "x_range": [0.2, 1], "y": "y", "y_range": [0.9, 1.3], "cells": [4, 2]}
    write(BALL, map=[{**cells, "kind": "value", "value": "y_dot"}])
    rows = table(pendula, "map", "--at", 0.55)
    e, height = (rows[name] for name in rows.dtype.names[:2])
    fall = np.sqrt(2 * height / G)
    assert rows["value"] == pytest.approx(G * (e * fall - (0.55 - fall)), abs=1e-9)


def test_a_map_of_a_string_finds_the_starts_that_lose_energy(pendula):
    cells = {"x_range": [5, 165], "y_range": [-1e-6, 1e-6], "cells": [8, 2]}
    write(STRING, map=[{**cells, "kind": "value", "value": "energy"}])
    rows = table(pendula, "map", "--at", 2)
    start = rows[rows.dtype.names[0]]
    kept = np.isclose(rows["value"], -G * np.cos(np.radians(start)), atol=1e-6)
    assert list(kept) == list(start < 90)
    pendula("frame", "s.toml", "--at", 1, "-o", "m.png")


def test_frames_do_not_depend_on_the_frame_rate(pendula):
    balls, collision = cradle(-100, 0, links="string")
    write(*balls, collision=[{**collision, "restitution": 0.7}])
    for fps in (10, 50):
        pendula("frame", "s.toml", "--at", 1.7, "--fps", fps, "-o", f"{fps}.png")
    assert np.abs(picture("10.png") - picture("50.png")).max() <= 1


def test_a_trail_reaches_the_very_corner_of_a_bounce(pendula):
    thrown = {**BALL, "coordinates": ["x", "y"], "start": {"y": 1, "x_dot": 2}}
    write(
        {**thrown, "bob": [{"mass": 1, "at": ["x", "y"], "link": "none"}], "color": "white"},
        camera={"center": [2 * np.sqrt(2 / G), 0], "height": 0.09},
        trail={"fade": "never", "width": 12},
        physics={"step": 0.03},
    )
    pendula("frame", "s.toml", "--at", 1, "-o", "f.png")
    ys, xs = np.nonzero(picture("f.png")[..., :3].max(axis=2) > 60)
    assert (ys.max(), xs[ys == ys.max()].mean()) == pytest.approx((90, 159.5), abs=1)


def test_a_slack_string_hangs_below_the_line_to_its_bob(pendula):
    write(
        {**STRING, "angles_deg": [120]},
        camera={"center": [0, 0], "height": 2.4},
        trail={"opacity": 0},
        style={"rod_width": 24},
    )
    pendula("frame", "s.toml", "--at", np.sqrt(1 / G), "--fps", 240, "-o", "f.png")
    # The bob is level with the pivot, and 0.866 m from it. A parabola of 1 m then sags by 0.22 m.
    column = picture("f.png")[:, 160 + 32, :3].max(axis=1)
    assert (np.argmax(column) - 89.5) / 75 == pytest.approx(0.22, abs=0.02)


def test_the_bars_of_a_collision_stay_level(pendula):
    balls, collision = cradle(-60, 0, 0)
    write(*balls, collision=[{**collision, "restitution": 0.5}], plot=[{"kind": "energy"}])
    for at, has_heat in ((0.2, False), (1.5, True)):
        rows = table(pendula, "plot", *settings(f"duration={at}"))
        bars = dict(zip(rows["series"], rows["y"], strict=True))
        assert (bars["total"], bars["heat"] > 1) == (pytest.approx(G / 2), has_heat)
        assert bars["kinetic"] + bars["potential"] + bars["heat"] == pytest.approx(G / 2)


def test_heat_is_what_friction_took_and_not_what_a_drive_gave(pendula):
    torque = {"amplitude": 3, "frequency_hz": 0.4}
    write({"lengths": [1], "angles_deg": [20], "damping": 0.5, "torque": torque})
    rows = table(pendula, "simulate", "--every", 0.0005, *added("heat"))
    watts = 0.5 * rows["omega1"] ** 2
    assert rows["heat"][1:] == pytest.approx(np.cumsum(watts[1:] + watts[:-1]) * 0.00025, abs=1e-6)


@pytest.mark.parametrize(
    "start", [{"angles_rad": [1e-4]}, {"angles_rad": [5e-5], "velocities_rad": [-2e-4]}]
)
def test_swings_are_whole_periods_from_any_start(pendula, start):
    write({"lengths": [0.1], **start})
    rows = table(pendula, "simulate", "--every", 0.01, *added("swings", "period"))
    period = 2 * np.pi * np.sqrt(0.1 / G)
    assert list(rows["swings"]) == list(rows["t"] // period)
    assert rows["period"][rows["t"] > period] == pytest.approx(period, abs=1e-8)


def shown(pendula, at, **tables):
    write({"lengths": [0.1], "angles_rad": [1e-4], "visible": False}, **tables)
    pendula("frame", "s.toml", "--at", at, "-o", "f.png")
    return picture("f.png")[:, 150:]


@pytest.mark.parametrize(
    ("keys", "at", "seconds"),
    [
        ({}, 1.5, 1.5),
        ({"start": 0.25, "stop": 1}, 1.5, 0.75),
        ({"swings": 2}, 1.9, 1.269),
        ({"start": 0.1, "swings": 2}, 1, 0.366),
        ({"start_swings": 1, "swings": 1}, 1.9, 0.634),
    ],
)
def test_a_stopwatch_starts_and_stops(pendula, keys, at, seconds):
    look = {"digits": 3, "size": 150, "position": [0.5, 0.5]}
    watch = shown(pendula, at, stopwatch=[{**look, **keys}])
    same, other = (
        shown(pendula, 1.9, stopwatch=[{**look, "stop": stop}])
        for stop in (seconds, seconds + 0.001)
    )
    assert (watch == same).all()
    assert (watch != other).any()


def test_a_stopwatch_that_cannot_stop_says_so(pendula):
    write(STRING, stopwatch=[{"swings": 10}])
    assert "never stops" in pendula("check", "s.toml").stderr


def test_a_swing_counter_can_stop(pendula):
    look = {"size": 150, "position": [0.8, 0.5]}
    stopped, running = ({"swing_counter": [{**look, **keys}]} for keys in ({"swings": 1}, {}))
    assert (shown(pendula, 1.9, **stopped) == shown(pendula, 1, **running)).all()
    assert (shown(pendula, 1.9, **stopped) != shown(pendula, 1.9, **running)).any()


def test_bounces_that_cannot_be_seen_are_no_swings(pendula):
    write(BALL)
    # Each bounce is a quarter as high as the last.
    assert table(pendula, "simulate", "--every", 2, *added("swings"))["swings"][1] == 5


def test_what_can_have_no_effect_is_warned_of(pendula):
    write(
        {**BALL, "event": [{**BALL["event"][0], "when": "-y"}]},
        STRING,
        peg=[{"at": [0, -60], "radius": 0.02}],
    )
    warnings = pendula("check", "s.toml").stderr
    assert all(words in warnings for words in ("never fires", "any string reaches", "in points"))


def test_a_bobs_volume_goes_with_its_mass(pendula):
    chain = {
        "lengths": [1, 1],
        "masses": [8, 1],
        "angles_deg": [90, 90],
        "colors": ["#ff0000", "#00ff00"],
    }
    write(chain, style={"size_by_mass": True, "bob_radius": 120})
    pendula("frame", "s.toml", "--at", 0, "-o", "f.png")
    red, green, blue = np.moveaxis(picture("f.png")[..., :3] > 127, 2, 0)
    radii = [np.sqrt((own & ~blue).sum() / np.pi) for own in (red, green)]
    assert radii == pytest.approx([20, 10], abs=0.3)


def test_each_firing_of_a_name_clicks_once(pendula):
    top = {"name": "top", "when": "y_dot"}
    write({**BALL, "event": [*BALL["event"], top]}, sound=[{"kind": "clicks", "event": "bounce"}])
    pendula("render", "s.toml", *settings("duration=1.2"), "-o", "v.mov")
    loud = np.nonzero(np.abs(stereo("v.mov")[:, 0]) > 0.02)[0] / RATE
    starts = loud[np.diff(loud, prepend=0) > 0.05]
    assert starts == pytest.approx(np.sqrt(2 / G) * np.array([1, 2, 2.5]), abs=0.001)


@pytest.mark.parametrize(("key", "truth"), [("quadratic_drag", 0.08), ("dry_friction", [0.06])])
def test_a_fit_finds_a_law_of_friction(pendula, key, truth):
    write({"lengths": [0.8], "angles_deg": [50], key: truth})
    rows = table(pendula, "simulate", "--every", 0.04, *settings("duration=10"))
    noisy = rows["theta1"] + np.random.default_rng(1).normal(0, 0.003, len(rows))
    np.savetxt("d.csv", np.c_[rows["t"], noisy], delimiter=",", header="t,a", comments="")
    lab = {"name": "lab", "lengths": [0.8], "measured": {"file": "d.csv", "angles_rad": ["a"]}}
    write(lab, {"name": "model", "lengths": [0.8], "angles_deg": [50]})
    wrong = pendula("fit", "s.toml", "--vary", "damping", *settings("duration=10"), "-o", "w.toml")
    assert f"add {key} to --vary" in wrong.stdout + wrong.stderr
    report = pendula(
        "fit", "s.toml", "--vary", key, *settings("duration=10"), "-o", "fitted.toml"
    ).stdout
    value, error = map(float, re.search(rf"{key}1? +(\S+) ± (\S+)", report).groups())
    assert abs(value - np.ravel(truth)[0]) < 3 * error < 0.02 * value
    fitted = of(
        table(pendula, "simulate", "--every", 0.04, *settings("duration=10"), file="fitted.toml"),
        "model",
    )
    assert fitted["theta1"] == pytest.approx(rows["theta1"], abs=0.003)


def test_a_chapter_carries_on_with_its_pegs_and_collisions(pendula):
    balls, collision = cradle(-45, 0, links="string")
    tables = {"collision": [collision], "peg": [{"at": [0.1, -0.5], "of": "b1"}]}
    write(*balls, **tables, camera={"center": [0, -0.5], "height": 2}, trail={"opacity": 0})
    Path("l.toml").write_text(
        "video = { size = [320, 180], fps = 20 }\n[[chapter]]\nscene = 's.toml'\nduration = 0.3\n"
        "[[chapter]]\ncarry_on = true\nduration = 1\ncamera = { center = [0, -0.5], height = 2 }\n"
    )
    for name in "sl":
        pendula("frame", f"{name}.toml", "--at", 0.9, "-o", f"{name}.png")
    assert (picture("s.png") == picture("l.png")).all()


def test_a_spring_joins_a_string_as_it_does_a_rod(pendula):
    angles = []
    for links in ("point", "string"):
        write(
            *cradle(-20, 0, gap=1, links=links)[0],
            spring=[{"between": ["b0", "b1"], "stiffness": 2}],
        )
        angles.append(table(pendula, "simulate", "--every", 0.25)["theta1"])
        assert checked(pendula)["pendulums"][0]["energy_error"] < 1e-9
    assert angles[1] == pytest.approx(angles[0], abs=1e-9)


def event(**keys):
    return [{**BALL, "event": [{**BALL["event"][0], **keys}]}]


TWO, TOUCH = cradle(0, 0)


@pytest.mark.parametrize(
    ("pendulums", "tables", "cause"),
    [
        (cradle(0, 0, gap=-2e-9)[0], {"collision": [TOUCH]}, "start inside each other"),
        (TWO, {"collision": [{**TOUCH, "between": ["b0", "b0"]}]}, "twice"),
        (TWO, {"collision": [TOUCH, TOUCH]}, "earlier collision"),
        (TWO, {"collision": [{**TOUCH, "restitution": 1.1}]}, "restitution"),
        (TWO, {"collision": [{"between": ["b0", "b1"]}]}, "radius"),
        (TWO, {"collision": [TOUCH], "physics": {"method": "euler"}}, "rk4"),
        ([{**STRING, "angles_deg": [0]}], {"peg": [{"at": [0, -1]}]}, "inside the bob"),
        ([DRY], {"peg": PEG}, "no string"),
        ([{**STRING, "lengths": [1, 1], "angles_deg": [0, 0]}], {}, "only one link"),
        ([STRING], {"physics": {"method": "exact"}}, "no other method can take events"),
        ([DRY], {"physics": {"method": "euler"}}, "no other method can take events"),
        ([BALL], {"physics": {"method": "exact"}}, "no other method can take events"),
        (
            [{**DRY, "dry_friction": [0], "quadratic_drag": 1}],
            {"physics": {"method": "exact"}},
            "quadratic_drag",
        ),
        (event(set={"y_dto": 0}), {}, "y_dot"),
        (event(set={"e": 0}), {}, '"e"'),
        (event(set={"y": 1e-300}), {}, "fires again with no time passing"),
        (event(set={"y_dot": "1 / (y_dot - y_dot)"}), {}, "not finite"),
        (event(when="y < 0"), {}, "is a test"),
        ([BALL], {"sound": [{"kind": "clicks", "event": "bonce"}]}, "bounce"),
        ([DRY], {"sound": [{"kind": "clicks"}]}, "nothing here has an event"),
    ],
)
def test_bad_input_is_refused_with_its_cause(pendula, pendulums, tables, cause):
    write(*pendulums, **tables)
    message = pendula("render", "s.toml", "-o", "v.mp4", status=2).stderr
    assert re.match(r"s\.toml:\d+:\d+: ", message)
    assert cause in message
    assert not Path("v.mp4").exists()

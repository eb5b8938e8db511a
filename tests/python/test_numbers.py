"""Arrays and tables, beside the command's and SciPy's."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import DOUBLE, ROOT, SMALL
from scipy.special import ellipj

import pendula
from pendula import Clip, SceneError

FAMILIES = {
    "one": {},
    "taylor": {"method": "taylor"},
    "exact": {"method": "exact"},
    "sweep": {"sweep": {"vary": "length2", "values": [0.5, 1, 2]}},
    "ensemble": {"ensemble": {"count": 5, "spread_rad": [0, 0.1]}},
    "crowd": {"ensemble": {"count": 600, "spread_rad": [0, 0.1]}},
}


def read(output):
    return pd.read_csv(io.BytesIO(output), float_precision="round_trip")


def assert_same(table, output):
    pd.testing.assert_frame_equal(
        pd.DataFrame(table), read(output), check_dtype=False, check_exact=True
    )


@pytest.mark.parametrize("family", FAMILIES)
def test_samples_have_the_bits_of_the_command(command, family):
    clip = Clip(duration=2, pendulum=[DOUBLE | FAMILIES[family]])
    Path("s.toml").write_text(clip.to_toml())
    output = command("simulate", "s.toml", "--every", 0.1237, "--add", "tension1 / 2", "-o", "-")
    assert_same(clip.simulate(0.1237, "tension1 / 2"), output)
    rows = read(output)
    times = np.random.default_rng(1).permutation(rows.t.unique())
    last = rows.member.max()
    for name, found in clip.sample(
        ["theta2", "omega1", "x2", "energy", "tension1 / 2"], times
    ).items():
        wanted = rows.pivot(index="member", columns="t", values=name)[times].to_numpy()
        assert np.array_equal(found, wanted if last > 0 else wanted[0]), name
        assert np.array_equal(clip.sample(name, times, member=last), wanted[last]), name


@pytest.mark.parametrize("name", ["kapitza", "balance", "lorenz", "galileo", "coupled"])
def test_states_in_bulk_have_the_bits_of_single_ones(name):
    clip = Clip.load(ROOT / f"scenes/{name}.toml")
    of = clip.pendulums[0]
    columns = list(clip.simulate(1e3))[3:]
    state = columns[: columns.index("x1")]
    times = np.r_[np.linspace(0, 0.05, 171), np.random.default_rng(2).uniform(0, 2, 40), 1, 0.5]
    for quantity, bulk in clip.sample(state, times, of, 0).items():
        assert np.array_equal(bulk, clip.sample(f"1 * {quantity}", times, of, 0)), quantity


def test_a_member_of_a_crowd_is_the_same_however_its_times_are_asked_for():
    crowd = {"duration": 20, "pendulum": [DOUBLE | FAMILIES["crowd"]]}
    times = [0, 0.3, 1, 19.99, 5, 20]
    clip = Clip(**crowd)
    assert [clip.sample("x2", t, member=77) for t in times] == list(
        Clip(**crowd).sample("x2", times)[77]
    )


def test_a_sweep_that_is_only_measured_has_every_member():
    clip = Clip.load(ROOT / "scenes/stopwatch.toml")
    lengths, times = clip.swept("model"), np.linspace(0, 5, 50)
    k = np.sin(np.radians(10) / 2)
    _, cn, dn, _ = ellipj(np.sqrt(9.80665 / lengths)[:, None] * times, k**2)
    assert clip.sample("theta1", times, "model") == pytest.approx(
        2 * np.arcsin(k * cn / dn), abs=1e-7
    )


def test_the_result_has_the_shape_of_the_times():
    clip = Clip(duration=1, pendulum=[DOUBLE])
    assert isinstance(clip.sample("theta1_deg", 0), float)
    assert clip.sample("t", np.arange(6).reshape(2, 3).T / 5).tolist() == [
        [0, 0.6],
        [0.2, 0.8],
        [0.4, 1],
    ]
    assert clip.sample("x1", []).shape == (0,)
    assert clip.sample("x1", pd.Series([0, 1], dtype="float32")).flags.writeable


def test_a_separation_is_of_the_pair():
    clip = Clip.load(ROOT / "scenes/butterfly.toml")
    (ax, ay), (bx, by) = (clip.sample(["x2", "y2"], [9], name).values() for name in clip.pendulums)
    assert clip.sample("separation", [9], clip.pendulums[0]) == pytest.approx(
        np.hypot(ax - bx, ay - by)
    )
    with pytest.raises(SceneError, match="separation"):
        Clip(duration=1, pendulum=[DOUBLE]).sample("separation", 0)


def test_maps_plots_and_horizons_are_the_commands(command):
    file = ROOT / "scenes/flip-map.toml"
    output = command("map", file, "--set", "map.cells=[8,8]", "--at", 2, "-o", "-")
    assert_same(Clip.load(file, {"map.cells": (8, 8)}).map(at=2), output)
    file = ROOT / "scenes/stopwatch.toml"
    assert_same(Clip.load(file).plot(), command("plot", file, "-o", "-"))
    file = ROOT / "scenes/double.toml"
    clip, said = Clip.load(file), json.loads(command("check", file, "--json"))
    assert clip.check() == said
    assert clip.horizon() == said["pendulums"][0]["true_until"]


def test_a_video_is_tracked_and_fitted_as_by_the_command(command):
    video = ROOT / "scenes/filmed/swing.mp4"
    command("track", video, "--length", 0.8, "-o", "lab.toml")
    assert_same(pendula.track(video), Path("lab.csv").read_bytes())
    vary = "gravity,damping,offset"
    fit = Clip.from_video(video, 0.8).fit(vary.split(","), report="r.pdf")
    assert fit.details == json.loads(
        command("fit", "lab.toml", "--vary", vary, "--json", "-o", "f.toml")
    )
    assert abs(fit["gravity"].value - 9.81) < 0.002 and fit["period"].unit == "s"
    assert pd.DataFrame(fit.table()).set_index("name").error["gravity"] == fit["gravity"].error
    assert Path("r.pdf").read_bytes().startswith(b"%PDF")
    fit.clip.save("kept/fitted.toml")
    frames = [Clip.load(file, video=SMALL).frame(3) for file in ("kept/fitted.toml", "f.toml")]
    assert np.array_equal(*frames)


def test_a_fit_that_does_not_converge_is_an_error():
    t = np.arange(300) / 30
    lab = {
        "name": "lab",
        "lengths": [1],
        "measured": {"time": t, "angles_rad": np.sin(t**2 / 3) / 2},
    }
    with pytest.raises(pendula.FitError, match="has not converged"):
        Clip(duration=5, pendulum=[lab, {"lengths": [1], "start_from": "lab"}]).fit("gravity")


def test_a_lesson_is_sampled_by_its_chapters():
    chapters = [
        {"name": "Card", "duration": 1, "title": {"text": "Swings"}},
        {"name": "Swing", "duration": 2, "pendulum": [DOUBLE]},
    ]
    lesson = Clip(video=SMALL, chapter=chapters)
    assert (lesson.chapters, lesson.frame_count, lesson.duration) == (["Card", "Swing"], 30, 3)
    for call in (lambda: lesson.sample("x1", 0), lambda: lesson.simulate(1), lesson.horizon):
        with pytest.raises(SceneError, match=r"chapter\(NAME\)"):
            call()
    swing = pickle.loads(pickle.dumps(lesson.chapter(2)))
    assert swing.sample("x2", 2) == Clip(duration=2, pendulum=[DOUBLE]).sample("x2", 2)
    assert np.array_equal(swing.frame(0.5), lesson.frame("Swing.start + 0.5"))

"""Python's values as a scene."""

import gc
import inspect
import json
import pickle
import random
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from conftest import DOUBLE, ROOT, SMALL
from scipy.integrate import solve_ivp

import pendula
from pendula import Clip, SceneError

TIMES = np.linspace(0, 3, 301)


def double(**more):
    return Clip(**{"duration": 2, "video": SMALL, "pendulum": [DOUBLE], **more})


def test_every_shipped_scene_can_be_given_as_keywords(monkeypatch):
    monkeypatch.chdir(ROOT / "scenes")
    for file in sorted(Path().glob("*.toml")):
        keys = tomllib.loads(file.read_text())
        clip = Clip(**keys)
        assert tomllib.loads(clip.to_toml()) == keys, file
        assert clip.frame_count == Clip.load(file).frame_count


def test_numbers_and_texts_arrive_exactly():
    text = "a \"b\" \\n 'c' $x$ <b> é\n--set π"
    own = {"lengths": np.array([0.1 + 0.2, 1], "float64"), "masses": (np.int8(2), Fraction(1, 3))}
    own |= {"angles_rad": [sp.pi / 3, np.float32(0.5)], "visible": np.True_, "label": None}
    keys = tomllib.loads(double(pendulum=[own], title={"text": text}).to_toml())
    assert keys["title"]["text"] == text
    assert keys["pendulum"] == [
        {
            "lengths": [0.1 + 0.2, 1],
            "masses": [2, 1 / 3],
            "angles_rad": ["pi / 3", 0.5],
            "visible": True,
        }
    ]
    changed = double().replace(
        title={"text": text}, caption=[{"text": text, "position": [0.5, 0.2]}]
    )
    assert tomllib.loads(changed.to_toml())["caption"][0]["text"] == text


def test_settings_are_written_into_the_text():
    Path("s.toml").write_text("# Mine\n" + double().to_toml())
    assert Clip.load("s.toml").to_toml() == Path("s.toml").read_text()
    clip = Clip.load("s.toml", {"pendulum.a.angles_rad": [1, 2]}, video={"fps": 25})
    assert (clip.size, clip.fps) == ((320, 180), 25)
    assert Clip.from_toml(clip.to_toml()).sample("theta2", 0) == 2
    Path("l.toml").write_text("[[chapter]]\nname = 'c'\nscene = 's.toml'")
    with pytest.raises(SceneError, match="includes"):
        Clip.load("l.toml", {"chapter.c.pendulum.a.masses": [1, 2]}).to_toml()


def test_none_removes_a_key_and_an_empty_dict_changes_nothing():
    sweep = {"vary": "length1", "values": [1, 2]}
    clip = double(
        physics={"gravity": 1.62}, title={"text": "T"}, pendulum=[DOUBLE | {"sweep": sweep}]
    )
    for same in (clip.replace(physics={}), clip.replace(physics={"step": None}, look=None)):
        assert tomllib.loads(same.to_toml()) == tomllib.loads(clip.to_toml())
    for key in ("pendulum.a.sweep", "pendulum.1.sweep", "pendulum.sweep"):
        plain = clip.replace({key: None, "hold": 1}, title=None, physics=None)
        assert tomllib.loads(plain.to_toml()) == tomllib.loads(double(hold=1).to_toml())
    with pytest.raises(SceneError, match='no table "b"'):
        clip.replace({"pendulum.b.sweep": None})


def test_a_clip_keeps_its_files_when_the_folder_changes(monkeypatch, tmp_path):
    Path("logo.png").write_bytes(double().frame(1)._repr_png_())
    clip = double(image=[{"file": Path("logo.png")}])
    from_array = double(image=[{"file": double().frame(1)}]).frame(0)
    with pytest.raises(SceneError, match=r"render\(\) writes a video"):
        clip.save("logo.png")
    clip.save("far/s.toml")
    monkeypatch.chdir("/")
    assert np.array_equal(clip.frame(0), from_array)
    assert np.array_equal(Clip.load(tmp_path / "far/s.toml").frame(0), from_array)


def test_sympy_gives_a_typed_pendulum():
    t, length = sp.symbols("t L")
    angle = sp.Function(r"\theta")(t)
    typed = {
        "coordinates": [angle],
        "parameters": {length: sp.Rational(3, 2)},
        "start": {angle: 1},
        "forces": {angle: -sp.Rational(9, 40) * angle.diff(t)},
        "bob": [{"mass": 1, "at": length * sp.Matrix([sp.sin(angle), -sp.cos(angle)])}],
    }
    true = solve_ivp(
        lambda _, y: [y[1], -9.80665 / 1.5 * np.sin(y[0]) - 0.1 * y[1]],
        [0, 3],
        [1, 0],
        t_eval=TIMES,
        rtol=1e-11,
        atol=1e-12,
    )
    found = Clip(duration=3, pendulum=[typed]).sample([angle, angle.diff(t)], TIMES)
    assert np.array(list(found.values())) == pytest.approx(true.y, abs=1e-8)


def test_sympy_and_pendula_agree_on_any_expression():
    t, chance = sp.Symbol("t"), random.Random(5)
    ways = [
        *(
            lambda a, b, f=f: f(a)
            for f in (sp.sin, sp.tanh, sp.Abs, sp.atan, sp.sign, sp.Heaviside)
        ),
        *(lambda a, b, f=f: f(a, b) for f in (sp.Add, sp.Mul, sp.Max, sp.Min)),
        lambda a, b: a - b,
        lambda a, b: -a / (b**2 + 1),
        lambda a, b: (a**2 + 2) ** -sp.cos(b),
        lambda a, b: 1 / sp.sqrt(a**2 + sp.E) * b,
        lambda a, b: sp.cosh(sp.sin(a)) ** sp.Rational(-2, 3) - sp.sinh(sp.cos(b)) * sp.sec(1),
        lambda a, b: sp.Piecewise(
            (a, (t > 1) & sp.Ne(t, 3)), (b, (t < 0.4) | (t >= 9)), (-2, True)
        ),
    ]

    def made(depth):
        if depth == 0:
            return chance.choice([t, t, 2 * t - 1, sp.Float(-1.5e-3), sp.Rational(-2, 7), sp.pi])
        return chance.choice(ways)(made(depth - 1), made(chance.randrange(depth)))

    clip = double()
    for _ in range(80):
        term = made(3)
        for time in (0.3, 0.7, 1.9):
            assert clip.sample(term, time) == pytest.approx(
                float(term.subs(t, time)), rel=1e-9, abs=1e-12
            ), term
    with pytest.raises(SceneError, match="'quantity' has gamma"):
        clip.sample(sp.gamma(t), 1)


@pytest.fixture
def solution():
    return np.array([np.sin(3 * TIMES), np.cos(2 * TIMES) / 2])


def test_arrays_from_elsewhere_are_played_back(solution):
    ends = np.cumsum(np.stack([np.sin(solution), -np.cos(solution)], axis=1), axis=0)
    frame = pd.DataFrame({"note": "x", "t": TIMES, "a": solution[0], "b": solution[1]})
    for measured in (
        {"time": TIMES, "angles_rad": solution},
        {"time": list(TIMES), "angles_rad": solution.T.tolist()},
        {"time": frame.t, "angles_deg": [np.degrees(frame.a), np.degrees(solution[1])]},
        {"time": TIMES, "points": ends},
        {"file": frame, "angles_rad": ["a", "b"]},
        {"file": frame.convert_dtypes(), "angles_rad": ["col3", "col4"]},
        {"file": frame.assign(note=2 * TIMES).set_index("t"), "angles_rad": ["a", "b"]},
        {"file": frame.assign(t=pd.to_timedelta(TIMES, "s")), "angles_rad": ["a", "b"]},
        {"time": "row * 0.01", "angles_rad": [solution[0][:, None], solution[1]]},
    ):
        clip = double(pendulum=[{"lengths": [1, 1], "measured": measured}])
        assert clip.sample("theta2", TIMES[:200]) == pytest.approx(solution[1, :200], abs=1e-8)
    with pytest.raises(
        SceneError, match=r"'pendulum.measured.angles_rad' has the shape \(2, 300\)"
    ):
        double(
            pendulum=[
                {"lengths": [1, 1], "measured": {"time": TIMES, "angles_rad": solution[:, 1:]}}
            ]
        )


def test_arrays_last_as_long_as_a_clip_and_are_saved_with_it(
    solution, command, tmp_path, monkeypatch
):
    Path("scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    measured = {"time": TIMES, "values": {"x": solution[0]}}
    cart = {"coordinates": ["x"], "bob": [{"mass": 1, "at": ["x", 0]}], "measured": measured}
    first = double(pendulum=[cart])
    pixels, packed = first.frame(1), pickle.dumps(first.replace(hold=1))
    del first
    gc.collect()
    assert list(Path("scratch").iterdir()) == []
    clip = pickle.loads(packed)
    with pytest.raises(SceneError, match=r"save\(\)"):
        clip.to_toml()
    clip.save("kept/s.toml")
    assert "scratch" not in Path("kept/s.toml").read_text()
    assert command("frame", "kept/s.toml", "--at", 1, "-o", "-").startswith(b"\x89PNG")
    assert np.array_equal(Clip.load("kept/s.toml").frame(1), pixels)


def test_an_error_names_its_key_and_only_a_real_place():
    with pytest.raises(ValueError, match=r"^'pendulum.lengths'") as caught:
        double(pendulum=[DOUBLE | {"lengths": [1, -1]}])
    assert caught.type is SceneError and caught.value.file is None
    with pytest.raises(SceneError, match=r"^unknown key.*duration"):
        double().replace(duraton=1)
    Path("s.toml").write_text("duration = 1\nlook = 'x'")
    with pytest.raises(SceneError, match=r"s.toml:2:8: 'look'") as caught:
        Clip.load("s.toml")
    assert caught.value.line == 2
    with pytest.raises(SceneError, match="give a list of dicts$"):
        double(pendulum=DOUBLE)
    with pytest.raises(SceneError, match="^in pendulum 2: 'pendulum.damping'"):
        double(pendulum=[DOUBLE, DOUBLE | {"name": "b", "damping": -1}])
    with pytest.raises(SceneError, match="^'every' must be a positive"):
        double().simulate(0)
    with pytest.raises(SceneError, match="the limit is"):
        double().simulate(1e-8)


def test_a_warning_is_pythons_and_comes_once():
    typed = {"coordinates": ["x"], "parameters": {"k": 1}, "bob": [{"mass": 1, "at": ["x", 0]}]}
    clip = double(pendulum=[typed])
    with pytest.warns(pendula.SceneWarning, match="k") as heard:
        clip.sample("x", 1)
        clip.frame(1)
    assert [one.filename for one in heard] == [__file__]


def test_no_value_crashes_the_interpreter():
    loop = []
    loop.append(loop)
    odd = [
        None,
        True,
        -1,
        10**400,
        2**63,
        float("nan"),
        float("inf"),
        1j,
        "",
        "\0",
        "\ud800",
        "(" * 999,
        b"x",
    ]
    odd += [
        [],
        {},
        loop,
        {1: 2},
        {"": {}},
        object(),
        np.zeros((0, 3)),
        np.zeros(10**6),
        [[1], 2],
        Path("/"),
        sp.zoo,
    ]
    clip = double()
    calls = [
        *(lambda v, k=k: double(**{k: v}) for k in ("duration", "title", "video", "look", "plot")),
        *(
            lambda v, k=k: double(pendulum=[DOUBLE | {k: v}])
            for k in ("lengths", "name", "measured")
        ),
        lambda v: double(pendulum=[{"lengths": [1], "measured": {"time": v, "angles_rad": v}}]),
        lambda v: double(image=[{"file": v}]),
        lambda v: clip.replace({"video.size": v}),
        lambda v: clip.sample(v, 0),
        lambda v: clip.sample("x1", v),
        lambda v: clip.sample("x1", 0, v),
        lambda v: clip.sample("x1", 0, member=v),
        lambda v: pendula.track(v),
        lambda v: pendula.track("s.mp4", v),
        *(
            Clip.load,
            Clip.from_toml,
            clip.frame,
            clip.simulate,
            clip.map,
            clip.plot,
            clip.chapter,
            clip.fit,
        ),
    ]
    refused = 0
    for call in calls:
        for value in odd:
            try:
                call(value)
            except (ValueError, TypeError, OverflowError):
                refused += 1
    assert refused > 0.85 * len(calls) * len(odd)
    assert clip.sample("theta1_deg", 0) == pytest.approx(120)


def test_the_types_have_the_schemas_keys_and_help(command):
    schema = json.loads(command("schema"))
    assert list(inspect.signature(Clip).parameters) == list(schema["properties"])
    pendulum = schema["definitions"]["pendulum"]["properties"]
    assert set(pendula.keys.PendulumKeys.__annotations__) == set(pendulum)
    assert pendulum["lengths"]["description"] in " ".join(pendula.keys.PendulumKeys.__doc__.split())


def test_a_type_checker_finds_a_misspelt_key():
    Path("mine.py").write_text(
        "import pendula\n"
        "pendula.Clip(duration=1, pendulum=[{'lengths': [1], 'from': 2}]).sample('x1', [0]).sum()\n"
        "pendula.Clip(duration=1, pendulum=[{'lenghts': [1]}])\n"
    )
    command = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "mine.py"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert [line.split(":")[1] for line in said.splitlines() if ": error" in line] == ["3"], said

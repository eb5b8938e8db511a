"""What `pendula page` writes. tests/system/test_page.py works the page in browsers."""

import base64
import gzip
import hashlib
import html
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

GRAVITY = """
[[choice]]
label = "Gravity"
key = "physics.gravity"
values = [1.62, 9.81, 24.8]
"""
LESSON = """
video = { size = [320, 180], fps = 10 }
style.bob_radius = 60

[[chapter]]
name = "One"
duration = 1
title.text = "Card"

[[chapter]]
name = "Two"
duration = 2
pendulum = [{ name = "a", lengths = [1], angles_deg = [80] }]

[[chapter]]
name = "Three"
duration = 2
crossfade = 0.5
pendulum = [{ name = "b", lengths = [1, 1], angles_deg = [100, 140] }]

[[chapter]]
name = "Four"
duration = 1
carry_on = true
"""


class Page:
    def __init__(self, file="s.html"):
        self.file = Path(file)
        self.text = self.file.read_text()
        self.data = json.loads(self.block("contents"))

    def block(self, name):
        return re.search(f'id="{name}">(.*?)</script>', self.text, re.S)[1]

    def takes(self, version):
        return [self.data["takes"][take] for take in self.data["versions"][version]]

    def video(self, number):
        if "files" in self.data:
            return (self.file.parent / self.data["files"]["videos"][number]).read_bytes()
        first = re.search('src="data:video/mp4;base64,([^"]*)', self.text)[1]
        return base64.b64decode(self.block(f"video-{number}") if number else first)

    def stored(self):
        """The frames in each video."""
        pieces = [piece for take in self.data["takes"] for piece in take["pieces"]]
        return [len(frames_of(self.video(i))) for i in sorted({one["video"] for one in pieces})]

    def frames(self, version):
        pieces = [piece for take in self.takes(version) for piece in take["pieces"]]
        return np.concatenate(
            [frames_of(self.video(one["video"]))[one["first"] :][: one["frames"]] for one in pieces]
        )

    def details(self, version=0, chapter=0):
        packed = self.block(f"details-{self.takes(version)[chapter]['details']}")
        return json.loads(gzip.decompress(base64.b64decode(packed)))


def decoded(video, *options):
    Path("decoded.mp4").write_bytes(video)
    command = ["ffmpeg", "-v", "error", "-i", "decoded.mp4", *options, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def frames_of(video):
    gray = decoded(video, "-s", "160x90", "-pix_fmt", "gray", "-f", "rawvideo")
    return np.frombuffer(gray, np.uint8).reshape(-1, 90, 160).astype(float)


def assert_is_the_render(pendula, frames, *settings):
    pendula(
        "render", "s.toml", *(word for one in settings for word in ("--set", one)), "-o", "r.mp4"
    )
    true = frames_of(Path("r.mp4").read_bytes())
    assert frames.shape == true.shape
    assert np.sqrt(((frames - true) ** 2).mean(axis=(1, 2))).max() < 2


def append(text):
    Path("s.toml").write_text(Path("s.toml").read_text() + text)


def choice(key, values, more=""):
    return f'\n[[choice]]\nkey = "{key}"\nvalues = {values}\n{more}\n'


def test_every_combination_is_what_render_would_make(pendula):
    append(GRAVITY + "first = 9.81\n" + choice("pendulum.a.lengths", "[[1, 1], [0.5, 1.5]]"))
    done = pendula("page", "s.toml", "-o", "s.html")
    likely = re.search(r"has 6 versions, with 0:15 .* about ([\d.]+) MB", done.stderr)[1]
    assert float(likely) == pytest.approx(Path("s.html").stat().st_size / 1e6, rel=0.3)
    assert "wrote s.html (6 versions, 320x180, 30 fps, 450 frames" in done.stdout
    page = Page()
    assert [(one["label"], one["values"]) for one in page.data["choices"]] == [
        ("Gravity", ["1.62\xa0m/s²", "9.81\xa0m/s²", "24.8\xa0m/s²"]),
        ("Lengths", ["1, 1\xa0m", "0.5, 1.5\xa0m"]),
    ]
    assert_is_the_render(pendula, frames_of(page.video(0)), "physics.gravity=9.81")
    settings = ("physics.gravity=24.8", "pendulum.a.lengths=[0.5,1.5]")
    assert_is_the_render(pendula, page.frames(5), *settings)
    flags = [word for one in settings for word in ("--set", one)]
    motion = pendula("simulate", "s.toml", *flags, "--every", 0.02, "-o", "-").stdout
    assert page.details(5)["csv"] == motion


@pytest.mark.parametrize(
    ("key", "values", "settings", "stored", "chapters"),
    [
        # The chapter itself, and the half second in which the next fades in over it.
        ("chapter.two.physics.gravity", "[9, 2]", ["chapter.Two.physics.gravity=2"], [60, 25], [1]),
        ("pendulum.a.color", '["red", "green"]', ["chapter.2.pendulum.color=green"], [60, 25], [1]),
        ("chapter.1.duration", "[1, 2]", ["chapter.One.duration=2"], [60, 20], [0]),
        ("chapter.3.crossfade", "[0.5, 0.2]", ["chapter.3.crossfade=0.2"], [60, 20], [2]),
        # The last chapter carries this one on.
        (
            "chapter.Three.physics.gravity",
            "[9, 2]",
            ["chapter.3.physics.gravity=2"],
            [60, 30],
            [2, 3],
        ),
        # The card inherits it, and has no bob to show it.
        ("style.bob_radius", "[60, 30]", ["style.bob_radius=30"], [60, 50], [1, 2, 3]),
        (
            "physics.gravity",
            "[9, 2]",
            ["chapter.2.physics.gravity=2", "chapter.3.physics.gravity=2"],
            [60, 50],
            [1, 2, 3],
        ),
    ],
)
def test_only_the_chapters_that_change_are_stored(pendula, key, values, settings, stored, chapters):
    Path("s.toml").write_text(LESSON + choice(key, values))
    done = pendula("page", "s.toml", "-o", "s.html")
    page = Page()
    assert f"{sum(stored)} frames" in done.stdout
    assert page.stored() == stored
    assert page.data["choices"][0]["chapters"] == chapters
    assert_is_the_render(pendula, page.frames(1), *settings)


def test_choices_in_two_chapters_add_up_and_do_not_multiply(pendula):
    Path("part.toml").write_text(Path("s.toml").read_text() + GRAVITY)
    Path("inner.toml").write_text(
        LESSON + choice("chapter.Four.hold", "[0, 1]") + '[[stop]]\nat = "chapter.2.end"\n'
    )
    Path("s.toml").write_text(
        "video = { size = [320, 180], fps = 10 }\n"
        'chapter = [{ scene = "part.toml" }, { scene = "inner.toml", name = "In" }]\n'
    )
    assert "6 versions" in pendula("page", "s.toml", "-o", "s.html").stdout
    page = Page()
    assert sorted(page.stored()) == [20, 25, 25, 85]
    assert [[stop["frame"] for stop in take["stops"]] for take in page.takes(0)][:3] == [
        [],
        [],
        [19],
    ]
    assert "3 versions" in pendula("page", "s.toml", "--chapter", 1, "-o", "s.html").stdout


def test_a_version_has_its_own_sound_and_subtitles(pendula):
    said = 'say = [{ name = "x", text = "Yes" }]\n'
    Path("s.toml").write_text(
        LESSON.replace("duration = 2\npendulum", f"duration = 2\n{said}pendulum")
        + choice("chapter.Two.say.x.pause", "[0.2, 1]")
    )
    pendula("page", "s.toml", "-o", "s.html")
    page = Page()
    assert page.stored() == [60, 20]
    assert [page.takes(i)[1]["cues"][0]["from"] for i in (0, 1)] == [0.2, 1]
    for number, start in ((0, 1.2), (1, 1)):
        sound = decoded(page.video(number), "-ac", "1", "-ar", "8000", "-f", "f32le")
        loud = np.abs(np.frombuffer(sound, np.float32)) > 0.01
        assert loud.argmax() / 8000 == pytest.approx(start, abs=0.06)
    assert b"00:01.200" in base64.b64decode(re.search('text/vtt;base64,([^"]*)', page.text)[1])


def test_any_key_can_be_chosen(pendula):
    for name, color in (("red", "red"), ("blue", "blue")):
        pendula(
            "frame", "s.toml", "--at", 0, "--set", f"video.background={color}", "-o", f"{name}.png"
        )
    append('[[image]]\nfile = "red.png"\n')
    append(choice("image.file", f'["red.png", "{Path.cwd()}/blue.png"]'))
    append(choice("video.fps", "[5, 10]") + choice("pendulum.visible", "[true, false]"))
    append(choice("pendulum.masses", "[[1, 1], [1, 2]]", 'labels = ["a", "b"]\nfirst = "b"'))
    append(choice("trail", "[{ fade = 1 }, { fade = 2, width = 9 }]", 'control = "slider"'))
    pendula("page", "s.toml", "-o", "s.html", "--set", "language=fr")
    page = Page()
    assert [(one["values"], one["isSlider"]) for one in page.data["choices"]] == [
        (["red", "blue"], False),
        (["5", "10"], False),
        (["Oui", "Non"], False),
        (["a", "b"], False),
        (["1", "2"], True),
    ]
    assert page.data["choices"][3]["first"] == 1
    assert {take["fps"] for take in page.data["takes"]} == {5, 10}
    assert str(Path.cwd()) not in page.text
    assert "blue.png" in pendula("page", "s.toml", "-o", "blue.png", status=2).stderr
    # A copy in another folder still finds the files.
    pendula("new", "s.toml", "--typed", "-o", "far/s.toml")
    assert '"../red.png", ' in Path("far/s.toml").read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (choice("physics.gravty", "[1, 2]"), ['"physics.gravty", which is no key', "'gravity'"]),
        (choice("pendulum.b.lengths", "[[1], [2]]"), ["'pendulum' has no 'b'"]),
        (choice("gravity", "[1, 2]"), ['write "physics.gravity" or "pendulum.gravity"']),
        ("[[stop]]\nat = 1\nloop = true\n", ["did you mean 'loop_from'?"]),
        ('[[stop]]\nat = 1\nanswer = ["a"]\n', ["as in [{ text = ... }]"]),
        (choice("format", "[1, 2]"), ["a page cannot change"]),
        (choice("physics.gravity", "[1]"), ["from 2 to 256 values"]),
        (choice("physics.gravity", "[1, 2, 1.0]"), ["has 1 twice"]),
        (choice("physics.gravity", "[1, 2]", "first = 3"), ["is 3, which is not among"]),
        (choice("physics.gravity", "[1, 2]", 'labels = ["a"]'), ["must have 2 texts"]),
        (choice("physics.gravity", "[1, 2]", "lable = 1"), ["unknown key 'choice.lable'"]),
        (GRAVITY * 2, ["the choice on line", "changes too"]),
        (GRAVITY + choice("duration", '[1, "long"]'), ["choice of 'duration' = \"long\":"]),
        (choice("hold", "[-1, 1]") + GRAVITY, ["choice of 'hold' = -1: 'hold' must be at least 0"]),
        (choice("pendulum.lengths", "[[1, 1], [1]]"), ["'pendulum.lengths' = [1]:", "angles_deg"]),
        (choice("video.size", "[[320, 180], [321, 180]]"), ["'video.size' = [321, 180]:"]),
        (
            '[[plot]]\nkind = "time"\ny = "x1"\n' + choice("plot.y_axis.log", "[false, true]"),
            ["'plot.y_axis.log' = true:", "logarithmic"],
        ),
        (choice("handout_at", "[1, 2]"), ["'handout_at' changes nothing"]),
        (
            "".join(choice(key, list(range(1, 8))) for key in ("hold", "duration", "trail.fade")),
            ["343 versions, and the limit is 256"],
        ),
        (choice("hold", "[15000, 15001]"), ["hours of video, and the limit is 4"]),
        ("[[stop]]\nat = 3\n", ["would never wait at this stop"]),
        ("[[stop]]\nat = 1\nloop_from = 1\n", ["must be before 'at'"]),
        ('[[stop]]\nat = 1\nanswer = [{ text = "a" }]\n', ["the answers need one"]),
    ],
)
def test_what_is_wrong_is_refused_before_any_work(pendula, text, words):
    append(text)
    done = pendula("page", "s.toml", "-o", "out/s.html", status=2)
    assert all(one in done.stderr for one in words), done.stderr
    assert "will take" not in done.stderr
    assert [file.name for file in Path().iterdir()] == ["s.toml"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (choice("chapter.Thre.hold", "[1, 2]"), "did you mean 'Three'?"),
        (choice("pendulum.c.color", '["red", "blue"]'), "which no chapter has"),
        ("[[stop]]\nat = 2\nloop_from = 0.5\n", "those of a [[chapter.stop]] from its chapter's"),
    ],
)
def test_a_lesson_s_own_choices_and_stops_are_checked(pendula, text, words):
    Path("s.toml").write_text(LESSON + text)
    assert words in pendula("page", "s.toml", status=2).stderr


def test_other_commands_take_the_scene_as_written_and_check_tries_each_version(pendula):
    plain = pendula("simulate", "s.toml", "--every", 1, "-o", "-").stdout
    append(choice("physics.gravity", '[1, "x"]') + "[[stop]]\nat = 1\n")
    assert pendula("simulate", "s.toml", "--every", 1, "-o", "-").stdout == plain
    assert "'physics.gravity' = \"x\"" in pendula("check", "s.toml", status=2).stderr


def test_a_stop_goes_by_each_version_s_own_moments(pendula):
    append('[[pendulum]]\nname = "b"\nlike = "a"\nnudge_deg = [0, 1]\n[[stop]]\nat = "parting"\n')
    append(choice("pendulum.b.nudge_deg", "[[0, 3], [0, 1], [0, 1e-9]]"))
    done = pendula("page", "s.toml", "--set", "duration=6", "-o", "s.html")
    assert "with the choice of 'pendulum.b.nudge_deg' = [0, 1e-09]:" in done.stderr
    early, late, never = ([stop["frame"] for stop in Page().takes(i)[0]["stops"]] for i in range(3))
    checked = json.loads(pendula("check", "s.toml", "--set", "duration=6", "--json").stdout)
    assert early < late == [round(30 * checked["partings"][0]["time"])] and never == []


def test_it_runs_only_its_own_script_and_names_no_address(pendula):
    nasty = "</script><!--<script>\"'&amp;{title}"
    append(f"[[stop]]\nat = 1\nquestion = {json.dumps(nasty)}\n")
    pendula("page", Path("s.toml").resolve(), "--set", f"title.text={nasty}", "-o", "s.html")
    page = Page()
    assert html.unescape(re.search("<title>([^<]*)</title>", page.text)[1]) == nasty
    assert page.takes(0)[0]["stops"][0]["question"] == nasty
    policy = re.search('Security-Policy" content="([^"]*)', page.text)[1]
    own = {
        "'sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() + "'"
        for text in re.findall("<(?:script|style)>(.*?)</s(?:cript|tyle)>", page.text, re.S)
    }
    assert policy.startswith("default-src 'none';")
    sources = {word for part in policy.split(";") for word in part.split()[1:]}
    assert sources == {"'none'", "data:", "blob:", *own} and len(own) == 2
    assert set(re.findall(r"\w+://[^\"'`]*", page.text)) == {"http://www.w3.org/2000/svg"}
    assert str(Path.cwd()) not in page.text


def test_a_folder_is_replaced_and_keeps_what_is_not_the_page_s(pendula, monkeypatch):
    # An earlier run of this test would have left both versions in a shared cache.
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    append(GRAVITY)
    pendula("page", "s.toml", "-o", "site/")
    before = Page("site/index.html")
    assert "video/mp4" not in before.text.split("<script>")[0]
    assert_is_the_render(pendula, before.frames(2), "physics.gravity=24.8")
    Path("site/media/0123456789abcdef.mp4").write_text("mine")
    done = pendula("page", "s.toml", "--set", "choice.values=[1.62, 5]", "-o", "site")
    assert "reused 75 frames" in done.stdout
    files = Page("site/index.html").data["files"]
    assert {str(file.relative_to("site")) for file in Path("site").rglob("*.*")} == {
        "index.html",
        "media/0123456789abcdef.mp4",
        *files["videos"],
        *files["details"],
    }
    Path("index.html").write_text("my course")
    assert "not a page of Pendula's" in pendula("page", "s.toml", "-o", "./", status=2).stderr
    assert Path("index.html").read_text() == "my course"


def test_max_size_and_the_default_name(pendula):
    append(GRAVITY)
    assert "wrote output/s-854x480-15fps.html" in pendula("page", "s.toml", "-q", "l").stdout
    most = round(0.85 * Path("output/s-854x480-15fps.html").stat().st_size / 1e6, 3)
    done = pendula("page", "s.toml", "-q", "l", "--max-size", most, "-o", "s.html")
    assert "'video.quality' = " in done.stderr
    assert 0.85 * most < Path("s.html").stat().st_size / 1e6 <= most
    kept = Path("s.html").read_bytes()
    done = pendula("page", "s.toml", "--max-size", 0.02, "-o", "s.html", status=1)
    assert "even at the coarsest" in done.stderr and Path("s.html").read_bytes() == kept


def test_a_plot_s_values_follow_it_as_it_moves_and_comes(pendula):
    append('[[plot]]\nkind = "time"\ny = "x1"\nfrom = 0.5\ny_range = [-1, 1]\n')
    append('[[animate]]\nkey = "plot.y_range"\nto = [-2, 2]\nat = 1\nease = 0.2\n')
    pendula("page", "s.toml", "-o", "s.html")
    (plot,) = Page().details()["plots"]
    views = [(one["frame"], one["view"] and one["view"]["y"]) for one in plot["views"]]
    assert views[:2] == [(0, None), (16, [-1, 1])] and views[-1][1] == [-2, 2] and len(views) > 5
    rows = pendula("plot", "s.toml", "-o", "-").stdout.splitlines()[1:]
    times, values = np.array([row.split(",")[1:] for row in rows], float).T
    for curves in plot["curves"]:
        scale, (trace,) = curves["y"], curves["traces"]
        own = scale["low"] + np.array(trace["y"]) * (scale["high"] - scale["low"])
        assert np.abs(own - np.interp(trace["clock"], times, values)).max() < 1e-3


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    ["what-sets-the-period", "lesson", "period", "crowd", "stopwatch", "wave-music", "filmed"],
)
def test_shipped_scenes_make_pages(pendula, name):
    pendula("new", name, "-o", "t.toml")
    few = ["--set", "chapter.7.pendulum.ensemble.count=500"] * (name == "lesson")
    done = pendula("page", "t.toml", *few, "-r", "320x180", "--fps", 3, "-o", "s.html")
    assert "warning" not in done.stderr
    page = Page()
    assert len(page.frames(-1)) == sum(take["frames"] for take in page.takes(-1))

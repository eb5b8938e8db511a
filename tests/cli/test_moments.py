"""Times that are written as named moments."""

import json
import math
from pathlib import Path

import pytest
from decoding import picture
from test_script import cues_of

G = 9.80665
VIDEO = "video = { size = [64, 36], fps = 10 }\n"
PAIR = """\
pendulum = [
  { name = "a", lengths = [1, 1], angles_deg = [120, 120] },
  { name = "b", like = "a", nudge_deg = [0, 1] },
]
"""
BALL = """\
[[pendulum]]
name = "ball"
coordinates = ["y"]
start = { y = 1 }
bob = [{ mass = 2, at = [0, "y"] }]
event = [{ name = "bounce", when = "y", set = { y_dot = "-0.9 * y_dot" } }]
"""


def write(text, duration=8):
    Path("s.toml").write_text(f"duration = {json.dumps(duration)}\n{VIDEO}{text}")


def times_of(pendula, text, *moments, duration=8):
    """When captions that start at those moments appear."""
    captions = ", ".join(f"{{ text = 'c{i}', from = '{at}' }}" for i, at in enumerate(moments))
    write(f"caption = [{captions}]\n{text}", duration)
    pendula("render", "s.toml", "--to", duration, "--srt", "s.srt", "-o", "v.gif")
    starts = {words: start for start, _, words in cues_of(Path("s.srt").read_text())}
    return [starts.get(f"c{i}") for i in range(len(moments))]


def report(pendula):
    return json.loads(pendula("check", "s.toml", "--json").stdout)


def test_times_may_name_each_other_in_any_order(pendula):
    others = """\
title = { text = "T", from = "list.end", to = "end - 1" }
bullets = [{ name = "list", text = ["One", "Two"], at = [1, 1.5], to = "grow.end + 0.5" }]
animate = [{ name = "grow", key = "title.size", to = 90, at = "2 * list.start", ease = 0.25 }]
"""
    moments = ["title.start", "title.end", "(bullets.1.start + caption.1.start) / 2"]
    moments += ["max(grow.end, 1)", "bullets.list.end + 1", "list.step2"]
    assert times_of(pendula, others + PAIR, *moments) == [2.75, 7, 1.875, 2.25, 3.75, 1.5]
    assert "at 3 s" in pendula("frame", "s.toml", "--at", "grow.end + 0.75", "-o", "f.png").stdout


def test_firings_are_those_of_a_bouncing_ball_on_the_clock_of_the_video(pendula):
    fall = math.sqrt(2 / G)
    third = fall * (1 + 2 * 0.9 + 2 * 0.9**2)
    slow = "playback = [{ at = 0, speed = 0 }, { at = 1, speed = 0.5 }]\n"
    found = times_of(pendula, slow + BALL, "bounce.firing", "ball.firing3 + 1")
    assert found == pytest.approx([1 + 2 * fall, 2 + 2 * third], abs=0.001)


def test_a_playback_can_change_at_a_moment_of_the_motion(pendula):
    fall = math.sqrt(2 / G)
    slow = "playback = [{ at = 'bounce.firing - 0.1', speed = 0.1 }]\n"
    assert times_of(pendula, slow + BALL, "bounce.firing") == pytest.approx([fall + 0.9], abs=0.001)


def test_a_parting_and_a_spreading_are_those_that_check_reports(pendula):
    crowd = '{ name = "c", like = "a", ensemble = { count = 200, spread_deg = [0, 0.5] } }]\n'
    found = times_of(pendula, PAIR[:-2] + crowd, "parting.a.b", "c.spreading")
    checked = report(pendula)
    expected = [checked["partings"][0]["time"], checked["spreadings"][0]["time"]]
    assert found == pytest.approx(expected, abs=0.001)


def test_after_parting_is_a_case_of_a_named_moment(pendula):
    frames = []
    for timing in ("after_parting = ['a', 'b'], from = 1", "from = 'parting + 1'", "from = 9"):
        write(f"caption = [{{ text = 'Now', size = 200, {timing} }}]\n{PAIR}", 10)
        pendula("frame", "s.toml", "--at", 3.4, "-o", "f.png")
        frames.append(picture("f.png"))
    assert (frames[0] == frames[1]).all() and (frames[0] != frames[2]).any()


@pytest.mark.parametrize("ease", [0, 1.5])
def test_the_motion_reaches_the_parting_as_a_line_ends(pendula, ease):
    change = f"{{ at = 'see.start', ease = {ease}, sim_to = 'parting', to = 'see.end' }}"
    line = "say = [{ name = 'see', text = 'After a few seconds, the gap is large enough to see.' }]"
    write(f"{line}\nplayback = [{{ at = 0, speed = 0 }}, {change}]\n{PAIR}", "narration + 1")
    end = json.loads(pendula("script", "s.toml", "--json").stdout)["lines"][0]["end"]
    assert report(pendula)["partings"][0]["time"] == pytest.approx(end, abs=1e-6)


def test_a_video_can_last_until_a_moment_of_its_motion(pendula):
    write(PAIR, "parting + 1")
    checked = report(pendula)
    assert checked["frames"] == pytest.approx(10 * checked["partings"][0]["time"] + 10, abs=1)


def test_a_moment_that_never_comes_hides_what_waits_for_it(pendula):
    assert times_of(pendula, PAIR, "parting", "0.5", duration=1) == [None, 0.5]
    assert '"a" and "b" do not part' in report(pendula)["warnings"][0]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("title = { text = 'T', from = 'title.start + 1' }", 3, "depends on itself"),
        (
            "title = { text = 'T', from = 'n.end' }\n"
            "caption = [{ name = 'n', text = 'C', to = 'title.start' }]",
            4,
            "'caption.to' = \"title.start\" on line 4 and 'title.from' = \"n.end\" on line 3",
        ),
        ("say = [{ name = 'x', text = 'A' }]\n\ntitle = { text = 'T', to = 'x.edn' }", 5, "x.end"),
        ("title = { text = 'T', from = 'intro.end' }", 3, "intro.end"),
        ("title = { text = 'T', from = 'z.end' }", 3, "'a.end'"),
        ("title = { text = 'T', from = 'a' }", 3, "write a.start or a.end"),
        ("title = { text = 'T', name = 'let-go', to = 'let-go.start' }", 3, "only letters"),
        ("title = { text = 'T', from = 'parting.a.z' }", 3, '"z"'),
        ("title = { text = 'T', from = 'a.firing' }", 3, "a.firing"),
        ("title = { text = 'T', from = 'end +' }", 3, "'title.from'"),
        ("title = { text = 'T', from = 'end / 0' }", 3, "'title.from'"),
        ("title = { text = 'T', size = 'end' }", 3, "'title.size'"),
        (
            "say = [{ name = 'a', text = 'A' }]\ntitle = { text = 'T', to = 'a.end' }",
            4,
            "say which",
        ),
        ("playback = [{ at = 2, sim_to = 1, to = 3 }]", 3, "'playback.sim_to'"),
        ("playback = [{ at = 2, sim_to = 5, to = 1 }]", 3, "'playback.to'"),
    ],
)
def test_a_fault_in_a_time_names_its_place(pendula, text, line, words):
    write(f"{text}\n{PAIR}")
    said = pendula("check", "s.toml", status=2).stderr
    assert said.startswith(f"s.toml:{line}:") and words in said

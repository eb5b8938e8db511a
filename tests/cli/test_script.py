"""The lines of a script: their recordings, the draft voice, and their subtitles."""

import json
import os
import re
import shutil
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg, picture, probe
from test_mixing import RATE, level, onset, sound_of, write_tones

HEAD = """\
video = { size = [64, 36], fps = 10 }
pendulum = [{ lengths = [1], angles_deg = [20] }]
"""
LONG = (
    "Lift the pendulum to one side, and then let it go. "
    "Each swing repeats the one before, as the plot of its angle shows."
)


def write(*lines, more="", duration='"narration + 0.5"'):
    tables = "".join(
        "[[say]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in line.items())
        for line in lines
    )
    Path("s.toml").write_text(f"duration = {duration}\n{HEAD}{more}\n{tables}")


def record(name, seconds, loudness=0.3, pitch=440, silence=(0.7, 0.9)):
    Path(name).parent.mkdir(exist_ok=True)
    write_tones(name, (silence[0], 0, 0), (seconds, pitch, loudness), (silence[1], 0, 0))


def listed(pendula, *flags, scene="s.toml"):
    return json.loads(pendula("script", scene, "--json", *flags).stdout)["lines"]


def spans(pendula):
    return np.array([(line["start"], line["end"]) for line in listed(pendula)])


def loudness_of(file, start, end):
    command = [
        "ffmpeg",
        "-nostats",
        "-i",
        file,
        "-af",
        f"atrim={start}:{end},ebur128",
        "-f",
        "null",
    ]
    said = subprocess.run([*command, "-"], capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"I: +(\S+) LUFS", said)[-1])


def cues_of(text):
    """The start, end and words of each subtitle of an SRT or WebVTT text."""
    time = r"(?:(\d+):)?(\d+):(\d+)[.,](\d+)"
    found = re.findall(rf"{time} --> {time}\n(.*?)\n\n", text.replace("\r", "") + "\n", re.DOTALL)
    seconds = [3600, 60, 1, 0.001]
    return [
        (
            *(round(np.dot([int(n or 0) for n in one[i : i + 4]], seconds), 3) for i in (0, 4)),
            one[8],
        )
        for one in found
    ]


def voice(monkeypatch, script):
    """Puts a shell script in the place of eSpeak NG."""
    Path("bin").mkdir(exist_ok=True)
    Path("bin/espeak-ng").write_text(f"#!/bin/sh\n{script}\n")
    Path("bin/espeak-ng").chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")


def test_lines_follow_each_other_without_their_silence_and_at_one_loudness(pendula):
    record("a.wav", 1.5, 0.6)
    record("c.wav", 1.5)
    record("b.wav", 2, 0.02, 880, (0.1, 2))
    write(
        {"text": "One.", "file": "a.wav", "pause": 0.5},
        {"text": "Two.", "file": "b.wav"},
        {"text": "Three.", "file": "c.wav", "at": "say.2.end + 1", "gain_db": -6},
    )
    times = [(0.5, 2), (2.4, 4.4), (5.4, 6.9)]
    assert spans(pendula) == pytest.approx(np.array(times), abs=0.011)
    assert pendula("render", "s.toml", "-o", "v.mp4").stderr == ""
    sound = sound_of("v.mp4")
    assert len(sound) / RATE == pytest.approx(7.4, abs=0.11)
    assert onset(sound * 2) == pytest.approx(0.5, abs=0.011)
    assert [loudness_of("v.mp4", *one) for one in times] == pytest.approx([-18, -18, -24], abs=0.3)


def test_the_noise_of_the_room_and_the_clicks_of_a_mouse_are_no_speech(pendula):
    samples = np.random.default_rng(1).normal(0.05, 0.002, 4 * RATE)
    samples[RATE : 3 * RATE] += 0.2 * np.sin(np.arange(2 * RATE) * 0.05)
    for click in (0.2, 3.8):
        samples[round(click * RATE) :][:200] += 0.7 * np.sin(np.arange(200))
    with wave.open("a.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    write({"text": "One.", "file": "a.wav", "pause": 0})
    assert spans(pendula)[0] == pytest.approx([0, 2], abs=0.011)


def test_music_ducks_under_a_line(pendula):
    record("a.wav", 1)
    write_tones("m.wav", (6, 3000, 0.2))
    for own, drop in (("", 12), (", duck_db = 0", 0)):
        music = f"audio = [{{ file = 'm.wav', fade_out = 0.1{own} }}]"
        write({"text": "One.", "file": "a.wav", "at": 2}, more=music, duration=6)
        pendula("render", "s.toml", "-o", "v.mp4")
        before, under, after = (level(sound_of("v.mp4"), 3000, time) for time in (0.5, 2.5, 5.5))
        assert 20 * np.log10(before / under) == pytest.approx(drop, abs=0.3)
        assert after == pytest.approx(before, rel=0.02)


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", LONG), ("de", "Jede Schwingung dauert 2,5 Sekunden."), ("ru", "Это один маятник.")],
)
def test_a_draft_fills_the_time_of_its_line(pendula, language, text):
    write({"text": text, "pause": 1}, more=f"language = '{language}'")
    assert "1 of 1 line is a draft" in pendula("render", "s.toml", "-o", "v.mp4").stderr
    ((start, end),) = spans(pendula)
    heard = np.flatnonzero(np.abs(sound_of("v.mp4")) > 0.01) / RATE
    assert (heard[0], heard[-1]) == pytest.approx((start, end), abs=0.12)
    assert loudness_of("v.mp4", start, end) == pytest.approx(-18, abs=1)


def test_a_text_is_only_ever_spoken(pendula, monkeypatch):
    real = shutil.which("espeak-ng")
    voice(monkeypatch, f'(echo "$@"; cat line.txt) >>{Path("log").absolute()}; exec {real} "$@"')
    text = "--stdout -w made [[h@'loU]] <break time='9s'/> $(touch made) & {\\an8} --> <b>"
    write({"text": text})
    pendula("render", "s.toml", "--srt", "s.srt", "--vtt", "s.vtt", "-o", "v.mp4")
    call, spoken = Path("log").read_text().splitlines()[:2]
    assert "made" not in call and " -m" not in call and not Path("made").exists()
    assert "[[" not in spoken and "--stdout -w made" in spoken
    words = " ".join(cue[2] for cue in cues_of(Path("s.vtt").read_text()))
    assert "<" not in words and "-->" not in words and "&lt;break" in words


def test_only_the_sound_of_a_draft_needs_the_voice(pendula, monkeypatch):
    record("a.wav", 1)
    write({"name": "a", "text": LONG}, more="subtitles.size = 90\ngolden.times = ['a.start + 1']")
    pendula("golden", "update", "s.toml", "--dir", "g")
    before = listed(pendula)
    monkeypatch.setenv("PATH", "/nowhere")
    assert listed(pendula) == before
    pendula("golden", "test", "s.toml", "--dir", "g")
    pendula("render", "s.toml", "-o", "v.gif")
    assert "package espeak-ng" in pendula("render", "s.toml", "-o", "v.mp4", status=1).stderr
    pendula("render", "s.toml", "--set", "say.a.file=a.wav", "-o", "v.mp4")


def test_a_golden_set_knows_the_script_and_its_times(pendula):
    caption = "caption = [{ text = 'Late', from = 'a.end' }]\ngolden.times = [0]"
    write({"name": "a", "text": "One pendulum."}, more=caption, duration=5)
    pendula("golden", "update", "s.toml", "--dir", "g")
    write({"name": "a", "text": "One long pendulum."}, more=caption, duration=5)
    done = pendula("golden", "test", "s.toml", "--dir", "g", status=1)
    assert "One long pendulum." in done.stdout and "caption" in done.stdout


def test_the_list_says_what_is_missing_or_has_changed(pendula):
    def states(*flags):
        return [line["status"] for line in listed(pendula, *flags)]

    lines = [{"name": "intro", "text": "Hello."}, {"text": "../../Watch it: swing?"}]
    write(*lines)
    assert states() == ["draft", "draft"]
    write(*lines, more="script.folder = 'voice'")
    assert states() == ["missing", "missing"]
    pendula("script", "s.toml", "--strict", status=1)
    for line in listed(pendula):
        assert Path(line["file"]).absolute().parent == Path("voice").absolute()
        record(line["file"], 1)
    assert states("--strict") == ["recorded", "recorded"]

    lines[0]["text"] = "Good morning."
    write(*lines, more="script.folder = 'voice'")
    assert [listed(pendula)[0][key] for key in ("status", "recorded_text")] == ["changed", "Hello."]
    assert 'another text: "Hello."' in pendula("check", "s.toml").stderr
    record("voice/intro.wav", 1.2)
    assert pendula("render", "s.toml", "-o", "v.mp4").stderr == ""

    lines[0]["text"] = "Good morning!"
    write(*lines, more="script.folder = 'voice'")
    assert states()[0] == "changed"
    assert states("--accept")[0] == states()[0] == "recorded"

    lines[0] = {"name": "intro", "text": "Good evening!", "spoken": "Good morning!"}
    write(*lines, more="script.folder = 'voice'")
    assert states()[0] == "changed"


def test_a_recording_is_found_in_any_format_but_only_if_there_is_one(pendula):
    write({"name": "a", "text": "Hello."}, more="script.folder = 'voice'")
    record("voice/a.WAV", 1)
    assert listed(pendula)[0]["status"] == "recorded"
    Path("voice/a.mp3").touch()
    assert "a.WAV and a.mp3" in pendula("check", "s.toml", status=2).stderr
    Path("voice/a.WAV").unlink()
    assert listed(pendula)[0]["status"] == "missing"


@pytest.mark.parametrize(
    ("lines", "place", "words"),
    [
        ([{"text": "One.", "file": "none.wav"}], 7, "none.wav"),
        ([{"text": "One.", "file": "s.toml"}], 7, "must be a sound file"),
        ([{"text": "One.", "file": "silent.wav"}], 7, "is silent"),
        ([{"text": "One and two."}, {"text": "Three.", "at": 0.6}], 9, "overlap"),
        ([{"text": LONG}], 5, "duration"),
        ([{"text": " "}], 6, "'say.text'"),
        ([{"text": "One.", "at": 1, "pause": 1}], 7, "pause"),
        ([{"text": "\x01500S"}], 6, "control character"),
    ],
)
def test_a_fault_in_a_line_names_its_place(pendula, lines, place, words):
    write_tones("silent.wav", (1, 0, 0))
    write(*lines, duration=3)
    said = pendula("render", "s.toml", "-o", "v.mp4", status=2).stderr
    assert said.startswith(f"s.toml:{place}:") and words in said


def test_subtitles_break_at_the_stop_and_change_in_the_speakers_pause(pendula):
    write_tones("a.wav", (0.3, 0, 0), (3, 440, 0.3), (0.4, 0, 0), (3.6, 440, 0.3))
    write({"text": LONG, "file": "a.wav", "pause": 1})
    pendula("render", "s.toml", "--srt", "s.srt", "--vtt", "s.vtt", "-o", "v.mp4")
    expected = [
        (1, 4.2, "Lift the pendulum to one side,\nand then let it go."),
        (4.2, 8, "Each swing repeats the one before,\nas the plot of its angle shows."),
    ]
    assert cues_of(Path("s.srt").read_text()) == expected
    assert cues_of(ffmpeg("s.vtt", "-f", "srt").decode()) == expected


@pytest.mark.parametrize("suffix", ["mp4", "mov", "webm"])
def test_the_track_has_the_subtitles_of_the_file_also_in_joined_parts(pendula, suffix):
    write({"text": LONG}, {"text": "Période 2π, 周期.", "spoken": "Two pi.", "pause": 2})
    file = f"v.{suffix}"

    def track():
        command = ["ffmpeg", "-v", "error", "-copyts", "-i", file, "-map", "0:s", "-f", "webvtt"]
        cues = cues_of(subprocess.check_output([*command, "-"], text=True))
        # In a WebM, the picture too waits for the start of the sound's encoder.
        first = float(probe(file)["streams"][0]["start_time"])
        return [
            (round(start - first, 3), round(end - first, 3), words) for start, end, words in cues
        ]

    pendula("render", "s.toml", "--subtitle-track", "--srt", "s.srt", "-o", file)
    expected = cues_of(Path("s.srt").read_text())
    assert len(expected) == 3 and track() == expected
    assert [one["codec_type"] for one in probe(file)["streams"]] == ["video", "audio", "subtitle"]
    for part in (1, 2):
        pendula(
            "render", "s.toml", "--subtitle-track", "--part", f"{part}/2", "-o", f"{part}{file}"
        )
    Path(file).unlink()
    pendula("join", f"1{file}", f"2{file}", "-o", file)
    assert track() == expected


def test_drawn_subtitles_are_there_while_the_line_is_spoken(pendula):
    def differs(time):
        for name, flags in (("a.png", []), ("b.png", ["--set", "subtitles.visible=false"])):
            pendula("frame", "s.toml", "-r", "320x180", "--at", time, *flags, "-o", name)
        return (picture("a.png") != picture("b.png"))[140:].any()

    record("a.wav", 1)
    camera = "subtitles.visible = true\ncamera = { center = [0, -9], height = 4 }"
    write({"text": "One.", "file": "a.wav", "at": 1}, more=camera, duration=3)
    assert [differs(time) for time in (0.5, 1.5, 2.9)] == [False, True, False]


def test_the_handout_has_the_script_as_text_and_every_step(pendula):
    def handout(steps):
        write({"text": LONG}, {"text": "A <b>fine</b> café."}, more=f"equation = [{steps}]")
        pendula("handout", "s.toml", "-o", "h.pdf")
        subprocess.run(["pdftoppm", "-r", "40", "-png", "-f", "2", "h.pdf", "page"], check=True)
        ink = (picture("page-2.png")[..., 0] < 200).any(axis=1)
        return np.count_nonzero(ink[1:] > ink[:-1])

    rows = handout("{ steps = ['a = b', 'a = c'], at = [0, 2] }")
    assert (
        handout("{ steps = ['a = b', 'a = c', 'a = e', 'a = x'], at = [0, 2, 4, 6] }") == rows + 2
    )
    text = " ".join(subprocess.check_output(["pdftotext", "h.pdf", "-"], text=True).split())
    assert LONG in text and "A <b>fine</b> café." in text


def test_a_changed_line_encodes_only_its_own_chapter(pendula, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    chapter = """[[chapter]]
duration = "narration + 1"
say = [{{ name = "a", text = "{}" }}]
caption = [{{ text = "Now", from = "a.end" }}]
pendulum = [{{ lengths = [1], angles_deg = [{}] }}]
"""

    def render(middle, *flags):
        texts = [("First of all.", 10), (middle, 20), ("And last of all.", 30)]
        lesson = "".join(chapter.format(*one) for one in texts)
        Path("l.toml").write_text("video = { size = [64, 36], fps = 10 }\n" + lesson)
        return pendula("render", "l.toml", *flags, "-o", "v.mp4").stdout

    render("Short.")
    reused = int(re.search(r"reused (\d+) frames", render("A longer line than before."))[1])
    cached = Path("v.mp4").read_bytes()
    first, _, last = json.loads(pendula("check", "l.toml", "--json").stdout)["chapters"]
    assert reused >= first["frames"] + last["frames"]
    render("A longer line than before.", "--no-cache")
    assert Path("v.mp4").read_bytes() == cached

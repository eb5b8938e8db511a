"""Sound that follows the motion."""

from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg, pitch_of
from test_mixing import RATE, level, write_tones

# With no gravity, the bob goes round once in 4 s.
WHEEL = """duration = 4
video = { size = [32, 32], fps = 10 }
physics.gravity = 0
pendulum = [{ lengths = [1], angles_deg = [0], velocities_deg = [90] }]
"""


def stereo(file):
    return np.frombuffer(ffmpeg(file, "-map", "0:a", "-f", "f32le"), np.float32).reshape(-1, 2)


def heard(pendula, text, *flags):
    Path("s.toml").write_text(text)
    assert pendula("render", "s.toml", *flags, "-o", "v.mp4").stderr == ""
    return stereo("v.mp4")


def around(sound, time, seconds=0.1):
    return sound[round((time - seconds / 2) * RATE) : round((time + seconds / 2) * RATE)]


def loudness(sound):
    return np.sqrt(np.mean(sound**2, axis=0))


def test_pitch_loudness_and_pan_follow_their_quantities(pendula):
    sound = heard(pendula, WHEEL + 'sound = [{ pitch = "t", loudness = "t", pan = "x1" }]')
    for time in (1, 2, 3):
        near = around(sound, time)
        assert pitch_of(near.sum(axis=1)) == pytest.approx(220 * 2 ** (time / 2), rel=0.01)
        assert np.hypot(*loudness(near)) == pytest.approx(0.217 * time / 4, rel=0.05)
    left, right = np.transpose([loudness(around(sound, time)) for time in (1, 2, 3)])
    assert left[0] < right[0] / 30
    assert left[1] == pytest.approx(right[1], rel=0.06)
    assert right[2] < left[2] / 30


def test_a_scale_has_only_its_notes_and_nothing_clicks(pendula):
    playback = "playback = [{ at = 2, sim_from = 0 }, { at = 3, speed = 0 }]\n"
    tone = 'sound = [{ pitch = "t", scale = "pentatonic", from = 0.2, enter = "none" }]'
    sound = heard(pendula, WHEEL + playback + tone)[:, 0]
    pitches = [pitch_of(around(sound, 0.2 * step + 0.012)) for step in range(2, 10)]
    assert 12 * np.log2(np.array(pitches) / 220) == pytest.approx(
        [4, 7, 9, 12, 14, 16, 19, 21], abs=0.15
    )
    assert np.abs(around(sound, 3.5)).max() < 1e-3
    # A click is a burst of frequencies far above the tone's harmonics.
    spectrum = np.fft.rfft(sound)
    spectrum[np.fft.rfftfreq(len(sound), 1 / RATE) < 5000] = 0
    assert np.abs(np.fft.irfft(spectrum)).max() < 0.005


def test_a_note_is_struck_at_each_swing_of_each_member(pendula):
    # Their periods are 2 s and 1.5 s.
    sweep = 'sweep = { vary = "length1", values = [1, 0.5625] }'
    text = WHEEL.replace("gravity = 0", 'gravity = "pi^2"')
    text = text.replace("[0], velocities_deg = [90]", f"[-1], {sweep}")
    sound = heard(pendula, text + 'sound = [{ kind = "notes", decay = 0.4 }]')[:, 0]
    for pitch, times in ((220, (1, 3)), (880, (0.75, 2.25, 3.75))):
        for time in times:
            assert level(sound, pitch, time - 0.03, 0.025) < 0.02
            assert level(sound, pitch, time + 0.005, 0.025) > 0.08
    assert np.abs(sound[: round(0.7 * RATE)]).max() < 1e-3


def test_it_is_mixed_and_the_same_in_an_excerpt_or_parts(pendula):
    write_tones("tone.wav", (4, 3000, 0.2))
    text = WHEEL + 'sound = [{ pitch = "y1" }, { kind = "notes", when = "x1" }]\n'
    text += 'audio = [{ file = "tone.wav" }]'
    whole = heard(pendula, text)
    assert level(whole[:, 0], 3000, 1) == pytest.approx(0.2, rel=0.05)
    excerpt = heard(pendula, text, "--from=2.1", "--to=3")[: RATE // 2]
    assert loudness(excerpt - whole[round(2.1 * RATE) :][: RATE // 2]).max() < 0.01
    for part in (1, 2):
        pendula("render", "s.toml", f"--part={part}/2", "-o", f"{part}.mp4")
    pendula("join", "1.mp4", "2.mp4", "-o", "joined.mp4")
    assert loudness(stereo("joined.mp4")[: 4 * RATE] - whole[: 4 * RATE]).max() < 0.01


def test_a_chapters_sound_starts_and_ends_with_it(pendula):
    Path("w.toml").write_text(WHEEL + 'sound = [{ pitch = "t" }]')
    card = "[[chapter]]\nduration = 1\n"
    lesson = f'video = {{ size = [32, 32], fps = 10 }}\n{card}[[chapter]]\nscene = "w.toml"\n{card}'
    sound = heard(pendula, lesson)[:, 0]
    assert pitch_of(around(sound, 3)) == pytest.approx(440, rel=0.01)
    assert max(np.abs(around(sound, time, 0.8)).max() for time in (0.5, 5.5)) < 1e-3


def test_numerical_error_is_not_played(pendula):
    # At the end of each swing the speed is nothing.
    swing = WHEEL.replace("gravity = 0", "gravity = 40").replace(
        "[0], velocities_deg = [90]", "[-5]"
    )
    sound = heard(pendula, swing + 'sound = [{ kind = "notes", pitch = "speed1", decay = 0.4 }]')
    pitches = [pitch_of(around(sound[:, 0], time + 0.1)) for time in (0.5, 1.5, 2.5, 3.5)]
    assert pitches == pytest.approx([440] * 4, rel=0.01)


@pytest.mark.parametrize(("kind", "angle"), [("tone", 0), ("notes", 30)])
def test_a_loudness_of_nothing_is_silent_and_warned_of(pendula, kind, angle):
    text = WHEEL.replace("gravity = 0", "gravity = 10")
    text = text.replace("[0], velocities_deg = [90]", f"[{angle}]")
    Path("s.toml").write_text(f'{text}sound = [{{ kind = "{kind}", loudness = "speed1" }}]')
    assert "never heard" in pendula("render", "s.toml", "-o", "v.mp4").stderr
    assert np.abs(stereo("v.mp4")).max() < 1e-4


@pytest.mark.parametrize("sound", ['kind = "notes", when = "x1", decay = 6', 'pitch = "x1"'])
def test_a_loop_starts_as_it_sounds_a_turn_later(pendula, sound):
    Path("s.toml").write_text(f"{WHEEL}loop = true\nsound = [{{ {sound} }}]")
    pendula("render", "s.toml", "--set=duration=8", "-o", "v.mp4")
    samples = stereo("v.mp4")[:, 0]
    first, later = (loudness(around(samples, time, 0.016)) for time in (0.012, 4.012))
    assert first == pytest.approx(later, rel=0.1)
    assert first > 0.005


def test_a_tone_refuses_the_keys_of_notes(pendula):
    for key in ('when = "x1"', "decay = 1"):
        Path("s.toml").write_text(f"{WHEEL}sound = [{{ {key} }}]")
        assert f"'sound.{key.split()[0]}'" in pendula("check", "s.toml", status=2).stderr

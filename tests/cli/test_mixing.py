"""Several sounds in one video."""

import json
import wave
from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg, pitch_of

RATE = 48000
VIDEO = "video = { size = [32, 32], fps = 10 }\n"


def write_tones(name, *pieces, rate=44100):
    """Each piece is its seconds, pitch and level."""
    samples = np.concatenate(
        [
            level * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
            for seconds, pitch, level in pieces
        ]
    )
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())


def sound_of(file):
    return np.frombuffer(ffmpeg(file, "-map", "0:a", "-f", "f32le"), np.float32)[::2]


def mix(pendula, text, *flags, file="v.mp4", warns=""):
    Path("l.toml").write_text(VIDEO + text)
    said = pendula("render", "l.toml", *flags, "-o", file).stderr
    assert warns in said if warns else said == ""
    return sound_of(file)


def card(audio, seconds=4):
    return f"audio = [{audio}]\n[[chapter]]\nduration = {seconds}\n"


def level(sound, pitch, start, seconds=0.1):
    part = sound[round(start * RATE) : round((start + seconds) * RATE)]
    return 2 * abs(np.mean(part * np.exp(2j * np.pi * pitch * np.arange(len(part)) / RATE)))


def onset(sound):
    return np.argmax(np.abs(sound) > 0.1) / RATE


@pytest.mark.parametrize("suffix", ["mp4", "mov", "webm"])
def test_a_sound_starts_on_time_in_a_chapter_an_excerpt_and_joined_parts(pendula, suffix):
    write_tones("a.wav", (0.5, 1000, 0.5))
    text = "[[chapter]]\nduration = 1.3\n[[chapter]]\nduration = 2\n"
    text += "audio = [{ file = 'a.wav', at = 0.417 }]"
    file = f"v.{suffix}"
    for flags, start in (([], 1.717), (["--from", 1], 0.717), (["--chapter", 2], 0.417)):
        assert onset(mix(pendula, text, *flags, file=file)) == pytest.approx(start, abs=0.002)
    for part in (1, 2):
        pendula("render", "l.toml", "--part", f"{part}/2", "-o", f"{part}.{suffix}")
    pendula("join", f"1.{suffix}", f"2.{suffix}", "-o", file)
    assert onset(sound_of(file)) == pytest.approx(1.717, abs=0.002)


def test_trim_gain_fades_and_loops(pendula):
    write_tones("a.wav", (1, 300, 0.4), (0.5, 500, 0.4), (0.5, 700, 0.4), (1, 900, 0.4))
    cue = "file = 'a.wav', trim_start = 1, trim_end = 2, loop = true, gain_db = -6.02"
    sound = mix(pendula, card(f"{{ {cue}, at = 0.5, to = 4.5, fade_in = 1, fade_out = 0.5 }}", 5))
    heard = [pitch_of(sound[int((0.6 + k / 2) * RATE) :][: RATE // 4]) for k in range(8)]
    assert heard == pytest.approx([500, 700] * 4, abs=1)
    levels = [level(sound, *at) for at in ((500, 0.7), (500, 2.7), (700, 4.2), (500, 4.7))]
    assert levels == pytest.approx([0.05, 0.2, 0.1, 0], abs=0.005)


def test_music_ducks_under_a_voice_and_comes_back(pendula):
    write_tones("music.wav", (1, 300, 0.3))
    write_tones("voice.wav", (1, 0, 0), (1, 1000, 0.3), (3, 0, 0))
    cues = "{ file = 'music.wav', loop = true, duck_db = 12 }, { file = 'voice.wav' }"
    sound = mix(pendula, card(cues, 5))
    decibels = [20 * np.log10(level(sound, 300, at) / 0.3) for at in (0.8, 1.5, 4.5)]
    assert decibels == pytest.approx([0, -12, 0], abs=1)
    assert level(sound, 1000, 1.5) == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize(
    ("voice_db", "lowered"), [(-50, 0), (-45, 20), (-35, 20), (-20, 20), (-6, 20)]
)
def test_music_is_lowered_as_far_for_a_quiet_voice_as_for_a_loud_one(pendula, voice_db, lowered):
    write_tones("music.wav", (1, 300, 0.3))
    word, gap = (0.2, 1000, 10 ** (voice_db / 20)), (0.3, 0, 0)
    write_tones("voice.wav", word, gap, word, gap, word)
    cues = "{ file = 'music.wav', loop = true, duck_db = 20 }, { file = 'voice.wav', at = 0.5 }"
    sound = mix(pendula, card(cues, 3), file="v.mov")
    decibels = [20 * np.log10(0.3 / level(sound, 300, at / 10)) for at in (3, *range(6, 17), 28)]
    assert decibels == pytest.approx([0, *[lowered] * 11, 0], abs=0.2)


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_a_loud_mix_never_clips(pendula, suffix):
    for pitch in (110, 470, 3100):
        write_tones(f"{pitch}.wav", (1, pitch, 0.99))
    cues = (f"{{ file = '{p}.wav', at = {p / 5000}, gain_db = 12 }}" for p in (110, 470, 3100))
    assert 0.65 < np.abs(mix(pendula, card(",".join(cues), 2), file=f"v.{suffix}")).max() < 1


def test_a_chapter_takes_its_length_from_its_narration(pendula):
    write_tones("voice.wav", (1.23, 1000, 0.5))
    write_tones("music.wav", (9, 300, 0.05))
    text = "[[chapter]]\nduration = 'narration'\nhold = 0.5\n"
    text += "audio = [{ file = 'voice.wav', at = 0.4 }, { file = 'music.wav', duck_db = 3 }]\n"
    sound = mix(pendula, text + "[[chapter]]\nduration = 1")
    assert json.loads(pendula("check", "l.toml", "--json").stdout)["chapters"][1]["start"] == 2.2
    assert level(sound, 1000, 1.52) == pytest.approx(0.5, abs=0.02)
    assert level(sound, 300, 2.05) > 0.03 and level(sound, 300, 2.3) < 0.001


def test_sound_that_is_lost_is_warned_of_or_refused(pendula):
    write_tones("a.wav", (2, 1000, 0.5))
    mix(pendula, card("{ file = 'a.wav' }", 1), warns="a.wav is cut off")
    assert not mix(pendula, card("{ file = 'a.wav', at = 1 }", 1), warns="never heard").any()
    mix(pendula, card("{ file = 'a.wav', duck_db = 9 }"), warns="no other sound")
    for text, words in (
        (card("{ file = 'a.wav', trim_start = 3 }"), "nothing of it is left"),
        ("[[chapter]]\nduration = 'narration'", "no script here, and no sound"),
    ):
        Path("l.toml").write_text(text)
        assert words in pendula("check", "l.toml", status=2).stderr

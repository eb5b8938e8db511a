import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg, frames, near, picture, pitch_of, probe, psnr, sequence
from PIL import Image

BLUE, GREEN = (0x58, 0xC4, 0xDD), (0x83, 0xC1, 0x67)


def test_mp4_is_tagged_exact_and_ready_to_stream(pendula):
    done = pendula("render", "s.toml", "--set", "video.fps=29.97", "--set", "duration=9")
    assert done.stdout.splitlines()[-1].startswith("wrote output/s.mp4")
    assert done.stderr == ""
    expected = {
        "codec_name": "h264",
        "pix_fmt": "yuv420p",
        "color_range": "tv",
        "color_space": "bt709",
        "color_primaries": "bt709",
        "color_transfer": "bt709",
        "r_frame_rate": "30000/1001",
        "avg_frame_rate": "30000/1001",
        "nb_read_packets": "285",
    }
    stream = probe("output/s.mp4")["streams"][0]
    assert {key: stream[key] for key in expected} == expected
    data = Path("output/s.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.long
def test_decoded_bobs_have_the_scenes_colours(pendula):
    flags = ["-r", "1920x1080", "--fps", "60", "--set", "style.bob_radius=10.8"]
    pendula("render", "s.toml", *flags, "--from", 0.5, "--to", 1, "-o", "v.mp4")
    table = pendula("simulate", "s.toml", "--every", 0.05, "-o", "-").stdout
    rows = np.genfromtxt(table.splitlines(), delimiter=",", names=True)[10:20]
    for row, frame in zip(rows, frames("v.mp4")[::3], strict=True):
        for bob, colour in (("1", BLUE), ("2", GREEN)):
            x, y = round(960 + 180 * row["x" + bob]), round(540 - 180 * row["y" + bob])
            middle = frame[y - 3 : y + 3, x - 3 : x + 3, :3].mean(axis=(0, 1))
            assert np.abs(middle - colour).max() <= 4


@pytest.mark.parametrize(
    ("name", "codec", "least"),
    [
        ("v.mp4", "h264", 36),
        ("v.WEBM", "vp9", 36),
        ("v.mov", "prores", 45),
        ("v.gif", "gif", 45),
    ],
)
def test_each_format_holds_the_drawn_frames(pendula, name, codec, least):
    pendula("render", "s.toml", "--fps", 25, "-o", "f/%03d.png")
    pendula("render", "s.toml", "--fps", 25, "-o", name)
    assert probe(name)["streams"][0]["codec_name"] == codec
    decoded, drawn = frames(name), sequence("f")
    assert len(decoded) == len(drawn) == 63
    assert min(psnr(a, b) for a, b in zip(decoded, drawn, strict=True)) > least


@pytest.mark.long
def test_effort_and_quality_trade_size_for_fidelity(pendula):
    pendula("render", "s.toml", "-o", "f/%03d.png")
    scores = []
    for flags in (["--set", "video.quality=45"], [], ["--effort", "best"]):
        pendula("render", "s.toml", *flags, "-o", "v.mp4")
        scores.append(psnr(frames("v.mp4"), sequence("f")))
    assert scores[0] + 3 < scores[1] < scores[2]


def test_a_gif_loops_at_a_rate_that_it_can_hold(pendula):
    done = pendula("render", "s.toml", "--fps", 60, "-o", "v.gif")
    assert "this one has 50" in done.stderr
    gif = Image.open("v.gif")
    assert (gif.info["loop"], gif.info["duration"], gif.n_frames) == (0, 20, 125)


@pytest.mark.parametrize("name", ["v.mov", "v.webm", "g/%03d.png"])
def test_transparency_is_true_and_not_premultiplied(pendula, name):
    flags = ["--set", "trail.width=60", "--set", "trail.fade=never", "--to", 1]
    flags += ["--set", "trail.opacity=0.5"]
    pendula("render", "s.toml", *flags, "-o", "f/%03d.png")
    pendula("render", "s.toml", *flags, "-t", "-o", name)
    last = (sequence("g") if "%" in name else frames(name))[-1]
    assert last[0, 0, 3] == 0
    trail = last[np.abs(last[..., 3] - 128) <= 2]
    assert len(trail) > 100
    assert np.abs(np.median(trail[:, :3], axis=0) - GREEN).max() <= 4
    assert psnr(last, sequence("f")[-1]) > 35


@pytest.mark.long
def test_a_lossy_webm_is_small_and_its_background_is_clear(pendula):
    sweep = "pendulum.sweep={vary='theta2_deg', range=[0, 90], count=9}"
    flags = ["render", "s.toml", "-t", "--set", sweep, "--set", "style.bob_radius=25"]
    pendula(*flags, "-o", "whole.webm")
    pendula(*flags, "--set", "video.quality=40", "-o", "small.webm")
    assert Path("small.webm").stat().st_size < Path("whole.webm").stat().st_size / 6
    whole, small = frames("whole.webm"), frames("small.webm")
    assert psnr(whole, small) > 30
    clear = ~np.array([near(frame[..., 3] > 0, 32) for frame in whole])
    assert clear.mean() > 0.3
    assert not small[..., 3][clear].any()


def test_mp4_refuses_transparency_and_odd_sizes(pendula):
    message = pendula("render", "s.toml", "-t", "-o", "v.mp4", status=2).stderr
    assert all(word in message for word in ("MOV", "WebM", "PNG"))
    assert "320x180" in pendula("render", "s.toml", "-r", "321,181", status=2).stderr
    pendula("frame", "s.toml", "-r", "321,181", "--at", 1, "-o", "odd.png")
    assert picture("odd.png").shape == (181, 321, 4)


def test_a_size_and_rate_past_the_highest_level_is_a_warning(pendula, scene):
    text = scene.read_text().replace("[320, 180]", "[2560, 1680]")
    scene.write_text(text.replace("fps = 30", "fps = 1000"))
    warning = "s.toml:8:8: warning: 2560x1680 at 1000 fps is past the highest level of H.264"
    assert warning in pendula("check", "s.toml").stderr
    one_frame = ["render", "s.toml", "--effort", "draft", "--to", 0.001]
    said = pendula(*one_frame, "-o", "v.mp4").stderr
    assert warning in said
    assert "WebM" in said
    assert pendula(*one_frame, "-o", "v.webm").stderr == ""


@pytest.mark.parametrize("extra", ["trail.fade=3", "trail.fade=never"])
def test_vector_frames_look_like_the_pixels(pendula, extra):
    for name in ("v.png", "v.svg", "v.pdf"):
        pendula("frame", "s.toml", "-q", "m", "--set", extra, "--at", 2, "-o", name)
    assert "<image" not in Path("v.svg").read_text()
    assert b"/Image" not in Path("v.pdf").read_bytes()
    subprocess.check_call(["rsvg-convert", "v.svg", "-o", "svg.png"])
    subprocess.check_call(["pdftocairo", "-png", "-r", "72", "-singlefile", "v.pdf", "pdf"])
    for name in ("svg.png", "pdf.png"):
        assert psnr(picture(name), picture("v.png")) > 42


def test_a_crowd_is_an_image_within_a_vector_frame(pendula):
    crowd = "pendulum.ensemble={count=500, spread_deg=[30,0]}"
    for name in ("v.png", "v.svg"):
        pendula("frame", "s.toml", "--set", crowd, "--at", 2, "-o", name)
    assert "<image" in Path("v.svg").read_text()
    subprocess.check_call(["rsvg-convert", "v.svg", "-o", "svg.png"])
    assert psnr(picture("svg.png"), picture("v.png")) > 42


def test_a_sheet_holds_the_first_and_last_frames(pendula):
    pendula("sheet", "s.toml", "--grid", "2x1", "-o", "sheet.png")
    for time, left in ((0, 6), (2, 332)):
        pendula("frame", "s.toml", "--at", time, "-o", "f.png")
        assert (picture("sheet.png")[6:186, left : left + 320] == picture("f.png")).all()


def write_tones(name, pitches):
    """A second of each pitch, in mono at 44.1 kHz."""
    time = np.arange(44100) / 44100
    samples = np.concatenate([np.sin(2 * np.pi * pitch * time) for pitch in pitches])
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((samples * 10000).astype("<i2").tobytes())


def sound_of(name):
    return np.frombuffer(ffmpeg(name, "-vn", "-ac", "1", "-f", "f32le"), np.float32)


@pytest.mark.parametrize("name", ["v.mp4", "v.webm", "v.mov"])
def test_sound_is_cut_to_the_video(pendula, name):
    write_tones("tön 1.wav", [300, 500, 700, 900])
    audio = "video.audio=tön 1.wav"
    pendula("render", "s.toml", "--set", audio, "--from", 1, "-o", name)
    assert float(probe(name)["format"]["duration"]) == pytest.approx(1.5, abs=0.03)
    sound = sound_of(name)
    assert (pitch_of(sound[:47000]), pitch_of(sound[49000:])) == (500, 700)


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_short_sound_ends_in_silence_and_survives_a_join(pendula, suffix):
    write_tones("t.wav", [300, 500])
    parts = [f"p{i}.{suffix}" for i in (1, 2, 3)]
    for i, part in enumerate(parts, 1):
        pendula("render", "s.toml", "--set", "video.audio=t.wav", "--part", f"{i}/3", "-o", part)
    pendula("join", *parts, "-o", f"v.{suffix}")
    sound = sound_of(f"v.{suffix}")
    assert len(sound) == pytest.approx(2.5 * 48000, abs=1100)
    assert pitch_of(sound[49000:95000]) == 500
    assert np.abs(sound[99000:]).max() < 0.001


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_a_part_whose_sound_is_cut_short_is_refused(pendula, suffix):
    write_tones("t.wav", [300, 500, 700])
    one, two = parts = [Path(f"p{i}.{suffix}") for i in (1, 2)]
    for i, part in enumerate(parts, 1):
        pendula("render", "s.toml", "--set", "video.audio=t.wav", "--part", f"{i}/2", "-o", part)
    one.write_bytes(one.read_bytes()[:-3000])
    assert f"{one} is truncated" in pendula("join", one, two, "-o", f"v.{suffix}", status=2).stderr


def test_damage_in_a_sound_file_is_passed_over(pendula):
    write_tones("t.wav", [300, 500, 700])
    sound = bytearray(ffmpeg("t.wav", "-f", "mp3"))
    sound[9000:11000] = bytes(range(250)) * 8
    Path("t.mp3").write_bytes(sound)
    pendula("render", "s.toml", "--set", "video.audio=t.mp3", "-o", "v.mp4")
    assert pitch_of(sound_of("v.mp4")[105000:]) == pytest.approx(700, abs=1)


def test_a_file_that_is_no_sound_is_refused(pendula):
    Path("list.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nt.wav\n")
    done = pendula("render", "s.toml", "--set", "video.audio=list.m3u8", status=2)
    assert "must be a sound file" in done.stderr


def test_subtitles_keep_their_times_and_stay_text(pendula, scene):
    captions = '[[caption]]\ntext = "<i>x</i>\\n\\n1 --> 2"\nfrom = 0.5\nto = 1.25\n'
    scene.write_text(scene.read_text() + captions + '[[caption]]\ntext = "b"\nfrom = 1.5')
    pendula("render", "s.toml", "--srt", "c.srt")
    text = Path("c.srt").read_text()
    assert "<i>" not in text
    assert text.count("-->") == 2
    assert text.replace("\u2060", "") == (
        "1\n00:00:00,500 --> 00:00:01,250\n<i>x</i>\n1 --> 2\n\n"
        "2\n00:00:01,500 --> 00:00:02,500\nb\n\n"
    )


@pytest.mark.parametrize("name", ["v.mp4", "v.webm"])
def test_a_file_under_a_size(pendula, scene, name):
    pendula("render", scene, "-o", name)
    whole = Path(name).read_bytes()
    pendula("render", scene, "--max-size", 1, "-o", name)
    assert Path(name).read_bytes() == whole
    assert "coarsest" in pendula("render", scene, "--max-size", 0.001, "-o", name, status=1).stderr
    assert Path(name).read_bytes() == whole
    done = pendula("render", scene, "--max-size", 0.7 * len(whole) / 1e6, "-o", name)
    assert 0.5 * len(whole) < Path(name).stat().st_size <= 0.7 * len(whole)
    assert "'video.quality' = " in done.stderr
    assert len(frames(name)) == 75


def test_a_size_limit_takes_the_finest_quality_that_fits_a_glowing_clip(pendula, scene):
    def size(*flags):
        pendula("render", scene, "--set=look=neon", "--effort=best", *flags, "-o", "v.mp4")
        return Path("v.mp4").stat().st_size

    finer, fitting = (size("--set", f"video.quality={quality}") for quality in (19, 20))
    assert fitting < min(finer, size())
    assert size("--max-size", (fitting + 1) / 1e6) == fitting

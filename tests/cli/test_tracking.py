"""`pendula track`, on generated footage whose true motion comes from SciPy."""

import json
import shutil
import socket
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT
from decoding import everything_here, picture
from filming import HEVC_10, G, Studio, Swinger, film, shipped_studio, uneven_times
from scipy.integrate import solve_ivp

SHIPPED = ROOT / "scenes/filmed/swing.mp4"


def small(**changes):
    swinger = Swinger((160, 10), 140, radius=7, **changes.pop("swinger", {}))
    return Studio((320, 180), **{"swingers": [swinger], "shadow": (18, 8), **changes})


def track(pendula, video, *flags):
    done = pendula("track", video, *flags, "-o", "-")
    return np.genfromtxt(done.stdout.splitlines(), delimiter=",", names=True), done.stderr


def at(swinger):
    """A click is never quite in the middle."""
    return "--at", "{:.0f},{:.0f}".format(*swinger.at(0) + np.array([2, -1]))


def misses(rows, swinger, bob=1):
    true = swinger.at(rows["t"])
    return np.hypot(rows[f"x{bob}"] - true[:, 0], rows[f"y{bob}"] - true[:, 1])


def rms(values):
    return np.sqrt(np.nanmean(values**2))


def fitted_g(pendula, scene_file):
    done = pendula("fit", scene_file, "--vary", "gravity,damping,offset", "--json")
    return json.loads(done.stdout)["values"]["gravity"]


def convert(source, target, flags):
    subprocess.run(["ffmpeg", "-v", "error", "-i", source, *flags.split(), target], check=True)
    return target


def test_two_commands_take_a_video_to_g_with_the_error_of_the_ruler(pendula):
    shutil.copy(SHIPPED, 'a "clip".mp4')
    done = pendula("track", 'a "clip".mp4', "--length", 0.8, "-o", "out/lab.toml")
    assert done.stderr == ""
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "lab-marks.png",
        "lab.csv",
        "lab.toml",
    ]
    rows = np.genfromtxt("out/lab.csv", delimiter=",", names=True)
    assert rows["t"] == pytest.approx(np.arange(390) / 30, abs=1e-12)
    assert rms(misses(rows, shipped_studio().swingers[0])) < 0.4
    gravity = fitted_g(pendula, "out/lab.toml")
    assert gravity["value"] == pytest.approx(G, rel=2e-4)
    assert gravity["error"] == pytest.approx(G * 0.001 / 0.8, rel=0.02)

    pendula("fit", "out/lab.toml", "--vary", "gravity,damping", "-o", "fitted.toml")
    assert pendula("check", "--strict", "fitted.toml").stderr == ""
    sheet = picture("out/lab-marks.png")
    marked = (np.abs(sheet[..., :3] - (0x3D, 0xF5, 0xFF)) < 40).all(axis=-1)
    assert marked[-270:].any(axis=0).reshape(-1, 2).any(axis=1).sum() > 6 * 40


@pytest.mark.long
def test_every_trouble_at_once(pendula):
    ours = Swinger((240, 30), 500, angle=0.3, radius=7)
    other = Swinger((140, 30), 330, length=0.53, angle=-0.25, radius=7)
    times, repeated = uneven_times(300), set(range(7, 300, 23))
    film("a.mov", Studio((480, 640), [ours, other]), times, repeated, turn=270, codec=HEVC_10)

    rows, _ = track(pendula, "a.mov", *at(ours), *at(other))
    assert rows["t"] == pytest.approx(np.delete(times, list(repeated)), abs=1e-9)
    for bob, swinger in enumerate((ours, other), 1):
        assert rms(misses(rows, swinger, bob)) < 0.3
        assert np.isnan(rows[f"x{bob}"]).sum() <= 3
    pendula("track", "a.mov", *at(ours), "--length", 0.8, "-o", "lab.toml")
    assert fitted_g(pendula, "lab.toml")["value"] == pytest.approx(G, rel=3e-4)
    assert tomllib.loads(Path("lab.toml").read_text())["video"]["size"] == [1080, 1920]

    said = pendula("track", "a.mov", "-o", "b.csv", status=2).stderr
    assert "shows 2 things that swing" in said
    clicks = [word.split(",") for word in said.split() if word[0].isdigit() and "," in word]
    assert np.array(clicks, float) == pytest.approx(np.array([other.at(0), ours.at(0)]), abs=2)


@pytest.mark.long
@pytest.mark.parametrize("turn", [0, 90, 180])
def test_the_bob_is_told_from_a_hand_a_clock_and_its_shadow(pendula, turn):
    studio = small(swinger={"head_start": 0.4})
    rows, said = track(pendula, film("a.mp4", studio, np.arange(150) / 30, turn=turn))
    assert said == "" and rms(misses(rows, studio.swingers[0])) < 0.3


@pytest.mark.long
def test_a_hidden_bob_leaves_a_gap_and_its_twin_does_not_stand_in(pendula):
    ours, twin = Swinger(), Swinger((400, 20), 270, length=0.7, angle=-0.3)
    studio = Studio(swingers=[ours, twin], board=(150, 200, 340, 340, 3.9, 5.2))
    rows, said = track(pendula, film("a.mp4", studio, np.arange(240) / 30), *at(ours))
    hidden = (rows["t"] >= 3.9) & (rows["t"] < 5.2) & (ours.at(rows["t"])[:, 0] < 330)
    assert hidden.sum() > 15 and np.isnan(rows["x1"][hidden]).all()
    assert np.isnan(rows["x1"]).sum() < hidden.sum() + 15
    assert np.nanmax(misses(rows, ours)) < 1.5
    assert f"was lost in {np.isnan(rows['x1']).sum()} of 240 frames" in said


@pytest.mark.long
def test_a_double_pendulum_becomes_a_scene_of_two_links(pendula):
    def slope(_, state):
        a, b, da, db = state
        mass = [[2 * 0.4, 0.3 * np.cos(a - b)], [0.4 * np.cos(a - b), 0.3]]
        pull = np.sin(a - b) * np.array([-0.3 * db**2, 0.4 * da**2])
        return [da, db, *np.linalg.solve(mass, pull - G * np.array([2 * np.sin(a), np.sin(b)]))]

    motion = solve_ivp(slope, (-0.1, 5), [0.7, 0.9, 0, 0], rtol=1e-10, dense_output=True).sol

    def joint(time, links):
        angles = motion(time)[:links]
        arms = [
            400 * metres * np.stack([np.sin(angle), np.cos(angle)], -1)
            for metres, angle in zip((0.4, 0.3), angles, strict=False)
        ]
        return np.array([320, 30]) + sum(arms)

    bobs = [Swinger(color=(190, 40, 40)), Swinger(color=(40, 70, 180))]
    for links, bob in enumerate(bobs, 1):
        bob.at = lambda time, links=links: joint(time, links)
        bob.hinge = lambda time, links=links: joint(time, links - 1)
    film("a.mp4", Studio(swingers=bobs, shutter=1 / 240, stand=False), np.arange(240) / 60)
    clicks = [*at(bobs[0]), *at(bobs[1])]
    pendula("track", "a.mp4", *clicks, "--length", 0.4, "--length", 0.3, "-o", "lab.toml")
    rows = np.genfromtxt("lab.csv", delimiter=",", names=True)
    assert not np.isnan(rows["x2"]).any() and rms(misses(rows, bobs[1], 2)) < 0.4
    assert fitted_g(pendula, "lab.toml")["value"] == pytest.approx(G, rel=1e-3)

    lengths = ["--length", 0.3, "--length", 0.4]
    said = pendula("track", "a.mp4", *clicks[:2], *lengths, "-o", "x.toml", status=2).stderr
    assert "each needs its bob" in said


@pytest.mark.long
def test_slow_motion_takes_its_true_rate_from_a_flag_or_from_the_phone(pendula):
    studio = small(shutter=1 / 500, hand=False)
    film("a.mp4", studio, np.arange(500) / 120, slowness=4)
    said = pendula("track", "a.mp4", "--length", 0.8, "-o", "lab.toml").stderr
    assert "if the video is in slow motion" in said

    assert pendula("track", "a.mp4", "--length", 0.8, "--rate", 120, "-o", "lab.toml").stderr == ""
    assert fitted_g(pendula, "lab.toml")["value"] == pytest.approx(G, rel=1e-3)
    assert tomllib.loads(Path("lab.toml").read_text())["image"][0]["speed"] == pytest.approx(4)

    tag = "-c copy -movflags use_metadata_tags -metadata com.android.capture.fps=120"
    rows, said = track(pendula, convert("a.mp4", "b.mp4", tag))
    assert "120 frames a second" in said and rms(misses(rows, studio.swingers[0])) < 0.3


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "flags", "scale"),
    [
        ("a.mkv", "-c copy", 1),
        ("a.mts", "-c copy", 1),
        ("a.avi", "-c:v mjpeg -q:v 3 -vf scale=480:270", 0.5),
        ("a.avi", "-c:v mpeg4 -bf 2 -q:v 3 -vf scale=480:270", 0.5),
        ("a.mov", "-c:v png -vf scale=480:270", 0.5),
        ("a.mp4", "-preset ultrafast -vf scale=360:270,setsar=4/3", 0.5),
    ],
)
def test_other_containers_pixel_formats_and_shapes_of_pixel(pendula, name, flags, scale):
    rows, _ = track(pendula, convert(SHIPPED, name, "-t 5 " + flags))
    for column in ("x1", "y1"):
        rows[column] /= scale
    assert not np.isnan(rows["x1"]).any()
    assert rms(misses(rows, shipped_studio().swingers[0])) * scale < 0.4


def test_a_file_that_is_no_whole_video_names_the_cause(pendula):
    whole = Path(convert(SHIPPED, "whole.mp4", "-c copy -movflags faststart")).read_bytes()
    matroska = Path(convert(SHIPPED, "whole.mkv", "-c copy")).read_bytes()
    noise = np.random.default_rng(1).bytes(3000)
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "s.m4a"], check=True)
    for name, data, cause in [
        ("sound.mp4", Path("s.m4a").read_bytes(), "has no video"),
        ("empty.mp4", b"", "is not a video file"),
        ("text.mp4", b"t,x\n0,1\n", "is not a video file"),
        ("no-index.mp4", SHIPPED.read_bytes()[:100_000], "cut short"),
        ("cut.mp4", whole[:100_000], "cut short"),
        ("cut.mkv", matroska[:100_000], "cut short"),
        ("bad.mp4", whole[:110_000] + noise + whole[113_000:], "damaged"),
    ]:
        Path(name).write_bytes(data)
        before = everything_here()
        assert cause in pendula("track", name, "-o", "a.csv", status=2).stderr, name
        assert everything_here() == before
    assert "does not exist" in pendula("track", "none.mp4", "-o", "a.csv", status=2).stderr


def test_limits_and_wrong_requests_are_refused(pendula):
    def made(name, source):
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, name], check=True)
        return name

    still = made("still.mp4", "smptebars=s=160x90:d=2")
    for video, flags, cause in [
        (still, "-o a.csv", "nothing that swings"),
        (still, "--at 50,40 -o a.csv", "nothing at 50,40 that moves"),
        (SHIPPED, "--at 961,10 -o a.csv", "outside the picture, which is 960x540"),
        (SHIPPED, "--at 5 -o a.csv", "two numbers"),
        (SHIPPED, "-o a.toml", "needs the pendulum's length"),
        (SHIPPED, "--length 1 -o a.csv", "only for a scene"),
        (SHIPPED, "--length nan -o a.toml", "a length must be"),
        (SHIPPED, "--rate 0 -o a.csv", "true rate must be"),
        (still, "-o still.mp4", "cannot tell the format"),
        (made("wide.mp4", "color=s=8200x32:d=0.5"), "-o a.csv", "the limit is 8192"),
        (made("long.mp4", "color=s=32x32:r=0.01:d=4000"), "-o a.csv", "limit of 60 minutes"),
    ]:
        assert cause in pendula("track", video, *flags.split(), status=2).stderr, flags


def test_a_video_opens_no_other_file_or_address(pendula):
    shutil.copy(SHIPPED, "real.mp4")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        for text in (
            "ffconcat version 1.0\nfile real.mp4\n",
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n",
        ):
            Path("a.mp4").write_text(text)
            assert "not a video file" in pendula("track", "a.mp4", "-o", "-", status=2).stderr
        assert "does not exist" in pendula("track", address, "-o", "-", status=2).stderr
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_table_that_was_changed_is_kept(pendula, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    convert(SHIPPED, "a.mp4", "-t 4.3 -c copy")
    command = ["track", "a.mp4", "--at", "636,424", "--length", 0.8, "-o", "lab.toml"]
    assert pendula(*command).stderr == pendula(*command).stderr == ""
    Path("lab.csv").write_text("mended by hand")
    assert "lab.csv is kept" in pendula(*command).stderr
    assert Path("lab.csv").read_text() == "mended by hand"
    assert 'file = "lab-2.csv"' in Path("lab.toml").read_text()


def test_other_commands_do_not_load_opencv(program):
    libraries = subprocess.check_output(["ldd", program], text=True)
    assert "libavcodec" in libraries and "opencv" not in libraries

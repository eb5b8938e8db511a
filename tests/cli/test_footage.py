"""Video in a scene."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from decoding import frames, picture, sequence
from filming import Studio, Swinger, film, tag_rotation, uneven_times

PENDULUM = "[[pendulum]]\nlengths = [1]\nangles_deg = [5]\nvisible = false\n"
WHOLE = "place = [0, 0, 1, 1]"


def encode(name, source, flags=""):
    command = ["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, *flags.split(), name]
    subprocess.run(command, check=True)


def numbered(name="v.mp4", flags="-g 12 -bf 2"):
    """The luma of frame n is 20 + 3 n, at 10 frames a second."""
    encode(name, "color=s=64x36:r=10:d=6,geq=lum=20+3*N:cb=128:cr=128", "-q:v 2 " + flags)
    return name


def number_of(image):
    return np.round((image[..., 18, 32, 1] * (219 / 255) + 16 - 20) / 3).astype(int)


def write(image, top="", size=(64, 36)):
    Path("s.toml").write_text(
        f"duration = 2\nvideo = {{ size = {list(size)}, fps = 10 }}\n{top}\n"
        f"{PENDULUM}[[image]]\n{image}\n"
    )


def still(pendula, time, *flags):
    pendula("frame", "s.toml", "--at", time, "-o", "f.png", *flags)
    return picture("f.png")


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("v.mp4", "-g 12 -bf 2"),
        ("v.mp4", "-g 12 -bf 3 -x264-params open-gop=1:scenecut=0"),
        ("v.mts", "-c:v libx264 -g 12"),
        ("v.webm", "-g 12"),
        ("v.avi", "-c:v mpeg4 -g 12 -bf 2"),
    ],
)
def test_a_frame_is_the_same_however_it_is_reached(pendula, name, flags):
    write(f"file = '{numbered(name, flags)}'\nstart = 1.2\nspeed = 3\n{WHOLE}")
    pendula("render", "s.toml", "-o", "f/%02d.png")
    played = sequence("f")
    # The last frame stays.
    assert number_of(played).tolist() == np.minimum(12 + 3 * np.arange(20), 59).tolist()
    for frame in (0, 7, 8, 15):
        assert (still(pendula, frame / 10) == played[frame]).all()


def test_it_starts_when_it_appears_and_is_cropped_as_it_is_shown(pendula):
    write(f"file = '{numbered()}'\nfrom = 1\nenter = 'none'\n{WHOLE}")
    assert number_of(still(pendula, 1.5)) == 5

    encode("raw.mp4", "testsrc2=s=144x256:d=1,hue=s=0", "-crf 10")
    tag_rotation(Path("raw.mp4"), Path("v.mp4"), 90)
    write(f"file = 'v.mp4'\ncrop = [0.5, 0.25, 0.25, 0.25]\n{WHOLE}")
    shown = frames("v.mp4")[0]
    assert shown.shape[:2] == (144, 256)
    assert np.abs(still(pendula, 0) - shown[36:72, 128:192]).mean() < 2


@pytest.mark.parametrize(
    ("tags", "level", "color"),
    [
        ("colorspace=bt709", "lum=63:cb=102:cr=240", (255, 0, 0)),
        ("colorspace=bt470bg", "lum=81:cb=90:cr=240", (255, 0, 0)),
        # Grey of 18%, by ITU-R BT.2408.
        ("color_primaries=bt2020:color_trc=arib-std-b67", "lum=99:cb=128:cr=128", (100,) * 3),
        ("color_primaries=bt2020:color_trc=smpte2084", "lum=99:cb=128:cr=128", (100,) * 3),
    ],
)
def test_colours_are_those_that_the_file_means(pendula, tags, level, color):
    # FFmpeg 7 converts frames that lack the output's tags, and FFmpeg 5 does not pass theirs on.
    flags = "-" + tags.replace("=", " ").replace(":", " -")
    encode("v.mp4", f"color=s=64x36:d=0.2,geq={level},setparams={tags}", flags)
    write(f"file = 'v.mp4'\n{WHOLE}")
    assert still(pendula, 0)[18, 32, :3] == pytest.approx(color, abs=4)


def test_the_cache_parts_and_goldens_know_the_file(pendula):
    write(f"file = '{numbered()}'\n{WHOLE}")
    pendula("render", "s.toml", "-o", "a.mp4")
    pendula("render", "s.toml", "--part", "1/2", "-o", "1.mp4")
    pendula("golden", "update", "s.toml", "--dir", "g")
    pendula("golden", "test", "s.toml", "--dir", "g")
    encode("v.mp4", "color=white:s=64x36:r=10:d=6")
    pendula("render", "s.toml", "-o", "b.mp4")
    assert frames("a.mp4")[5, ..., :3].max() < 60 < 240 < frames("b.mp4")[5].min()
    pendula("render", "s.toml", "--part", "2/2", "-o", "2.mp4")
    pendula("join", "1.mp4", "2.mp4", "-o", "j.mp4", status=2)
    assert "image" in pendula("golden", "test", "s.toml", "--dir", "g", status=1).stdout
    assert "a file that it uses" in pendula("render", "s.toml", "-o", "v.mp4", status=2).stderr


def center_of(image, color):
    share = np.clip(1 - np.abs(image[..., :3] - color).sum(axis=-1) / 150, 0, 1)
    return np.array([(share * place).sum() for place in np.indices(share.shape)]) / share.sum()


@pytest.mark.long
def test_a_tied_video_has_its_bob_under_the_drawn_one(pendula):
    """The camera is not level, the start is skipped, and it is played slowly and backwards."""
    swinger = Swinger((170, 14), 140, radius=9, color=(255, 0, 0), shiny=False)
    studio = Studio((320, 180), [swinger], 1e-4, None, False, False, False, noise=0)
    film("v.mp4", studio, uneven_times(120), repeated=set(range(9, 120, 7)))
    pendula("track", "v.mp4", "--length", 0.8, "-o", "lab.toml")
    Path("s.toml").write_text("""
        duration = 4
        video = { size = [480, 320], fps = 24 }
        title.text = "Tied"
        playback = [{ at = 0.5, speed = 0.2 }, { at = 2, speed = 2 }, { at = 3, speed = -1 }]
        image = [{ file = "v.mp4", of = "lab", crop = [0.1, 0, 0.8, 1] }]
        [[pendulum]]
        name = "lab"
        lengths = [0.8]
        pivot = [3, 1]
        color = "#0000ff"
        style = { bob_radius = 9, hide = ["rods", "trail", "pivot"] }
        [pendulum.measured]
        file = "lab.csv"
        points = [["x1", "y1"]]
        origin = "auto"
        y_down = true
        skip = 0.3
        offsets = [0.06]""")
    pendula("render", "s.toml", "-o", "f/%03d.png")
    drawn, real = (
        np.array([center_of(image, color) for image in sequence("f")])
        for color in ((0, 0, 255), (255, 0, 0))
    )
    assert np.ptp(real[:, 1]) > 150
    assert np.hypot(*(drawn - real).T).max() < 1


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("file = 'v.mp4'\nstart = 7", "ends at 5.90 s"),
        ("file = 'v.mp4'\nof = '1'", "not a measured pendulum"),
        ("file = 'v.mp4'\nscale = 3", "only for a video with 'of'"),
        ("file = 'v.png'\nspeed = 2", "only for a video"),
        ("file = 'bad.mp4'", "is not a video file"),
        ("file = 'v.mp4'\nof = 'm'", "give the image a 'pivot' and a 'scale'"),
        (f"file = 'v.mp4'\nof = 'm'\npivot = [1, 1]\nscale = 9\n{WHOLE}", "cannot have a 'place'"),
    ],
)
def test_what_cannot_be_shown_is_refused(pendula, image, cause):
    numbered()
    for name in ("v.png", "bad.mp4"):
        Path(name).write_text("no picture")
    Path("m.csv").write_text("".join(f"{i / 10},{np.sin(i / 3) / 4}\n" for i in range(30)))
    measured = "measured = { file = 'm.csv', angles_rad = ['col2'] }"
    write(f"{image}\n[[pendulum]]\nname = 'm'\nlengths = [1]\n{measured}")
    assert cause in pendula("check", "s.toml", status=2).stderr


def test_motion_blur_does_not_double_what_lies_on_footage(pendula):
    Path("s.toml").unlink()
    pendula("new", "filmed", "-o", "s.toml")
    small = ["-r", "320x180", "--fps", "15", "--set", "plot=[]"]
    for time in (1.0, 1.07, 1.13, 1.2):
        blurred = still(pendula, time, *small, "--set", "video.motion_blur=0.5").astype(int)
        assert np.abs(blurred - still(pendula, time, *small)).max() <= 1

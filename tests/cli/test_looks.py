"""Light, colour and the camera that fits the motion."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from decoding import frames, picture, psnr

# With no gravity, the bob goes round once in 4 s, at 100 pixels from the middle.
WHEEL = """duration = 4
video = { size = [256, 256], fps = 10 }
camera = { center = [0, 0], height = 2.56 }
physics.gravity = 0
pendulum = [{ name = "a", lengths = [1], angles_deg = [0], velocities_deg = [90] }]
"""


def still(pendula, *settings, at=3, name="f.png"):
    said = pendula("frame", "s.toml", "--at", at, *(f"--set={s}" for s in settings), "-o", name)
    assert said.stderr == ""
    return picture(name)


def on_wheel(image, degrees):
    angle = np.radians(degrees)
    return image[int(128 + 100 * np.cos(angle)), int(128 + 100 * np.sin(angle)), :3]


def test_a_trail_shows_a_quantity_or_its_age(pendula, scene):
    scene.write_text(WHEEL + 'trail = { width = 20, opacity = 1, fade = "never" }')
    colors = "trail.colormap=['#f00','#0f0','#00f']"
    by_x = still(pendula, colors, "trail.color_by=x1", at=3.9)
    assert [on_wheel(by_x, degrees).argmax() for degrees in (70, 110, 170, 190, 270)] == [
        2,
        2,
        1,
        1,
        0,
    ]
    held = still(pendula, colors, "trail.color_by=x1", "trail.color_range=[-0.1,0.1]")
    assert list(on_wheel(held, 45)) == [0, 0, 255]
    by_age = still(pendula, colors, "trail.color_by=Age", "trail.color_range=[1,2]")
    assert [list(on_wheel(by_age, d)) for d in (45, 225)] == [[255, 0, 0], [0, 0, 255]]


def test_the_colours_and_their_bar_span_only_what_is_shown(pendula, scene):
    hidden = "{ lengths = [1], angles_deg = [0], velocities_deg = [900], visible = false }, "
    text = 'trail = { color_by = "theta1_deg", fade = 1 }\ncolor_bar = [{}]\n'
    text += "playback = [{ at = 0, sim_from = 9 }]"
    scene.write_text(WHEEL.replace('{ name = "a"', hidden + '{ name = "a"') + text)
    # The first frame's trail starts at 8 s, and the last frame is at 12.9 s.
    given = still(pendula, "trail.color_range=[720,1161]")
    assert np.abs(still(pendula) - given).max() <= 2
    said = pendula("check", scene, "--set=color_bar.of=1").stderr
    assert "no visible trail" in said


def test_a_bars_long_numbers_keep_apart(pendula, scene):
    trail = 'trail = { color_by = "x1", color_range = [-4.90335, -4.9033] }\n'
    scene.write_text(WHEEL + trail + "color_bar = [{ label = '.', position = [0.5, 0.05] }]")
    image = still(pendula, "video.size=[1080,1080]", "camera.height=9", at=0)
    ink = image[:200, :, :3].any(axis=2)
    columns = np.flatnonzero(ink[np.flatnonzero(ink.any(axis=1))[-12:]].any(axis=0))
    numbers = np.split(columns, np.flatnonzero(np.diff(columns) > 14) + 1)
    assert len(numbers) > 1
    assert max(map(np.ptp, numbers)) < 130


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_all_of_a_twilight_trail_stands_out(pendula, scene, theme):
    scene.write_text(WHEEL + 'trail = { width = 20, opacity = 1, fade = "never", color_by = "t" }')
    image = still(pendula, "trail.colormap=twilight", f"theme={theme}", at=3.9)
    colors = np.array([on_wheel(image, degrees) for degrees in range(10, 340, 10)])
    assert np.abs(colors - image[0, 0, :3]).mean(axis=1).min() > 70


def test_curves_glow_with_no_pendulum_in_view(pendula, scene):
    scene.write_text(WHEEL.replace("camera =", "# ") + 'plot = [{ kind = "time" }]')
    plain, lit = (still(pendula, "pendulum.visible=false", f"style.glow={g}") for g in (0, 1))
    assert lit.sum() > plain.sum()


@pytest.mark.parametrize("name", ["viridis", "magma", "plasma", "ocean"])
def test_a_uniform_map_gains_lightness_in_even_steps(pendula, scene, name):
    scene.write_text(WHEEL + 'trail = { width = 20, opacity = 1, fade = "never", color_by = "t" }')
    image = still(pendula, f"trail.colormap={name}", at=3.9)
    colors = np.array([on_wheel(image, degrees) for degrees in range(20, 340, 50)]) / 255
    luminance = ((colors + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722]
    steps = np.diff(np.cbrt(luminance))
    # CIE's lightness is only near the one in which these maps are even.
    assert steps.min() > 0.6 * steps.max() > 0


def test_strobe_copies_stand_where_the_pendulum_was(pendula, scene):
    scene.write_text(WHEEL + 'style = { strobe = 3, strobe_interval = 0.5, hide = ["trail"] }')
    image = still(pendula, at=3.2)
    blues = [on_wheel(image, degrees)[2] for degrees in (135, 180, 225, 270, 288)]
    assert blues == sorted(set(blues))
    assert blues[0] == on_wheel(image, 250)[2] == 0


def test_the_camera_fits_what_is_shown(pendula, scene):
    scene.write_text(WHEEL.replace("camera =", "# ") + 'trail.fade = "never"')

    def extent(*settings):
        ink = np.argwhere(still(pendula, "duration=1", *settings, at=1)[..., :3].any(axis=2))
        assert 0 < ink.min() < ink.max() < 255
        return np.ptp(ink, axis=0).max() / 256

    assert extent() < 0.55
    assert extent("camera.fit=motion") > 0.85


def test_a_look_gives_way_to_the_scenes_own_keys(pendula, scene):
    scene.write_text(WHEEL + 'look = "Neon"')
    assert still(pendula)[0, 0, :3].max() < 30
    assert list(still(pendula, "video.background=#200000")[0, 0, :3]) == [32, 0, 0]
    assert on_wheel(still(pendula, "pendulum.color=#f00", "style.shading=0"), 270)[0] == 255
    # Its colours would be lost on the other theme's background.
    light = still(pendula, "theme=light")
    assert light[0, 0, :3].min() == 255
    assert on_wheel(light, 270).max() < 200


def test_a_lessons_look_is_its_chapters_default(pendula, scene):
    scene.write_text(WHEEL)
    chapter = '[[chapter]]\nscene = "s.toml"\n'
    video = "video = { size = [256, 256], fps = 10 }\n"
    Path("l.toml").write_text(f'look = "paper"\n{video}{chapter}{chapter}look = "neon"')
    for at, look in ((3, "paper"), (7, "neon")):
        pendula("frame", "l.toml", "--at", at, "-o", "l.png")
        assert (picture("l.png") == still(pendula, f"look={look}")).all()


@pytest.mark.parametrize("name", ["v.mp4", "v.webm"])
def test_a_halo_has_no_bands_after_encoding(pendula, scene, name):
    scene.write_text(WHEEL + 'look = "neon"\nstyle = { glow = 1, bob_radius = 60 }')
    pendula("render", "s.toml", "-r", "640x640", "--from=2", "--to=3.1", "-o", name)
    drawn = still(pendula, "video.size=[640,640]")
    error = (frames(name)[-1] - drawn)[..., :3] @ [0.2126, 0.7152, 0.0722]
    # A band is an error that lasts over many pixels, where the picture itself is smooth.
    blocks = error.reshape(80, 8, 80, 8).mean(axis=(1, 3))
    smooth = np.ptp(drawn[..., 2].reshape(80, 8, 80, 8), axis=(1, 3)) < 12
    assert smooth.mean() > 0.8
    assert np.percentile(np.abs(blocks - np.median(blocks))[smooth], 99) < 1.5


def test_a_clear_background_has_the_halo_and_no_backdrop(pendula, scene):
    scene.write_text(WHEEL + 'look = "neon"\nstyle.bob_radius = 60')
    pendula("frame", "s.toml", "--at=3", "-t", "-o", "f.png")
    alpha = picture("f.png")[..., 3]
    assert alpha[0, 255] == 0 < alpha[128, 10] < alpha[128, 28] == 255


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_a_vector_still_has_all_but_the_glow_and_says_so(pendula, scene, kind):
    trail = 'trail = { color_by = "x1", width = 40, taper = 0.8 }'
    style = "style = { strobe = 3, shading = 1, bob_radius = 60, glow = 0.5 }"
    backdrop = 'backdrop = { colors = ["#402060", "#002030"], vignette = 0.5, grid = 200 }'
    scene.write_text(f"{WHEEL}{trail}\n{style}\n{backdrop}")
    assert "'style.glow'" in pendula("frame", "s.toml", "--at=3", "-o", f"f.{kind}").stderr
    commands = {
        "svg": "rsvg-convert -w 256 f.svg -o v.png",
        "pdf": "pdftocairo -png -singlefile -scale-to 256 f.pdf v",
    }
    subprocess.run(commands[kind].split(), check=True)
    assert psnr(picture("v.png"), still(pendula, "style.glow=0")) > 36


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("style.glow = 1.5", "at most 1"),
        ("style.strobe = -1", "at least 0"),
        ("trail.taper = 2", "at most 1"),
        ("trail.color_by = 'speed2'", "link"),
        ("trail = { color_by = 't', colormap = ['red'] }", "from 2 to 256"),
        ("trail = { color_by = 't', colormap = 'virdis' }", "viridis"),
        ("look = 'neno'", "neon"),
        ("backdrop.colors = ['#ff000080']", "opaque"),
        ("sound = [{ frequencies_hz = [5, 50] }]", "at least 20"),
        ("loop_fade = 0", "positive"),
    ],
)
def test_a_value_out_of_range_is_located(pendula, scene, line, says):
    scene.write_text(WHEEL + line)
    assert re.match(
        rf"s\.toml:6:\d+: .*{says}", pendula("check", scene, status=2).stderr, re.DOTALL
    )

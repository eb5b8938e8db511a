"""Maps and upright clips that are fit to post."""

import json

import numpy as np
import pytest
from decoding import picture, psnr, sequence

MAP = """duration = 2
video = { size = [96, 54], fps = 10 }
physics = { method = "taylor", tolerance = 1e-5 }
pendulum = [{ lengths = [1, 1], angles_deg = [0, 0], visible = false }]
playback = [{ at = 0, sim_from = 3, speed = 0 }]

[[map]]
axes = false
cells = [96, 54]
"""
UPRIGHT = """duration = 4
video = { size = [108, 192], fps = 10 }
camera.fit = "fill"
style = { bob_radius = 40, hide = ["rods"] }
pendulum = [{ lengths = [1, 1], angles_deg = [175, 170], colors = ["#0000ff", "#ff0000"] }]
trail.bobs = []
"""
CHAOS = ["map.x_range=[140,172]", "map.y_range=[140,158]", "playback.sim_from=12"]
MASSES = ["map.x_range=[0.2,2]", "map.y_range=[0.2,4]"]
ZOOM = "map.move=[{at=0.2,ease=1.6,x_range=[110,150],y_range=[80,120]}]"


def flags(*settings):
    return [f"--set={setting}" for setting in settings]


@pytest.fixture
def still(pendula, scene):
    scene.write_text(MAP)

    def draw(*settings, at=0):
        pendula("frame", scene, "--at", at, *flags(*settings), "-o", "f.png")
        return picture("f.png")

    return draw


def light(rgba):
    levels = rgba[..., :3] / 255
    return np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("kind", ["flip", "angles"])
def test_samples_come_nearer_to_the_mean_of_a_finer_map(still, kind):
    own = [f"map.kind={kind}", "playback.sim_from=2", "map.x_range=[60,180]"]
    finer = light(still(*own, "video.size=[384,216]", "map.cells=[384,216]"))
    mean = finer.reshape(54, 4, 96, 4, 3).mean(axis=(1, 3))
    one, four, sixteen = (
        np.abs(light(still(*own, f"map.samples={count}")) - mean).mean() for count in (1, 4, 16)
    )
    assert sixteen < four < 0.8 * one


def test_chaos_becomes_an_even_tone_with_as_much_light(still):
    plain, calm = (light(still("map.kind=angles", *CHAOS, f"map.samples={n}")) for n in (1, 4))
    assert calm.std(axis=(0, 1)).max() < plain.std(axis=(0, 1)).min() / 5
    np.testing.assert_allclose(calm.mean(axis=(0, 1)), plain.mean(axis=(0, 1)), atol=0.015)


def test_a_zoom_into_chaos_does_not_shimmer(pendula, scene):
    scene.write_text(MAP)
    move = "map.move=[{at=0,ease=2,x_range=[152,160],y_range=[146.75,151.25]}]"
    own = flags("map.kind=angles", "map.samples=4", move, *CHAOS)
    pendula("render", scene, *own, "-o", "f/%02d.png")
    assert np.abs(np.diff(sequence("f")[..., :3], axis=0)).mean(axis=(1, 2, 3)).max() < 6


@pytest.mark.parametrize("inwards", [True, False])
def test_starts_that_are_used_again_change_no_pixel(pendula, still, inwards):
    own = ["map.samples=4", ZOOM]
    if not inwards:
        own = ["map.samples=4", "map.x_range=[110,150]", "map.y_range=[80,120]"]
        own.append("map.move=[{at=0.2,ease=1.6,x_range=[-180,180],y_range=[-180,180]}]")
    pendula("render", "s.toml", *flags(*own), "--no-cache", "-o", "f/%02d.png")
    for frame in (7, 10, 13, 19):
        assert (sequence("f")[frame] == still(*own, at=frame / 10)).all()


def test_a_mirrored_map_is_the_same_as_one_that_is_not(still):
    shifted = still("map.samples=4", "map.x_range=[-179.9999999,180.0000001]")
    assert psnr(still("map.samples=4"), shifted) > 40


def test_true_shape_widens_one_range(still):
    wide = still("map.kind=angles", "map.x_range=[-320,320]")
    assert (still("map.kind=angles", "map.true_shape=true") == wide).all()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["map.samples=3"], "must be 1, 4 or 16"),
        (["map.true_shape=true", "map.y=omega1_rad", "map.y_range=[0,1]"], "the same unit"),
        (["map.true_shape=true", "map.x=mass1", "map.y=mass2", *MASSES], "starting values"),
    ],
)
def test_bad_keys_are_refused(pendula, scene, settings, cause):
    scene.write_text(MAP)
    assert cause in pendula("check", scene, *flags(*settings), status=2).stderr


def test_small_pendulums_can_stay_away(still):
    near = "x_range=[110,150],y_range=[80,120]"
    own = ["map.x_range=[110,150]", "map.y_range=[80,120]"]
    out = "{at=0,ease=0.5,x_range=[-900,900],y_range=[-900,900]}"
    back = [*own, "map.pendulums=[6,4]", f"map.move=[{out},{{at=1,ease=0.5,{near}}}]"]
    assert (still(*back, "map.move.2.pendulums=false", at=1.9) == still(*own)).all()
    assert (still(*back, at=1.9) != still(*own)).any()


def test_check_says_when_a_crowd_spreads(pendula, scene):
    pendulum = "[[pendulum]]\nlengths = [1, 1]\nangles_deg = [120, 150]\n"
    scene.write_text(
        f"duration = 9\n{pendulum}ensemble = {{ count = 500, spread_deg = [0.01, 0] }}"
    )
    [found] = json.loads(pendula("check", scene, "--json").stdout)["spreadings"]
    assert f"spread visibly at {found['sim_time']:.1f} s" in pendula("check", scene).stdout
    pendula("simulate", scene, "--every=0.02", "-o", "all.csv")
    rows = np.genfromtxt("all.csv", delimiter=",", names=True).reshape(-1, 500)
    tips = rows["x2"] + 1j * rows["y2"]
    apart = np.abs(tips - tips[:, :1]).max(axis=1) > found["distance"]
    assert found["sim_time"] == pytest.approx(rows["t"][np.argmax(apart), 0], abs=0.03)
    calm = pendula("check", scene, "--set=pendulum.angles_deg=[5,5]").stdout
    assert "never spread visibly" in calm


def tips_of(pendula, *settings):
    """The red bob's area and middle in each frame."""
    pendula("render", "s.toml", *flags(*settings), "-o", "f/%02d.png")
    red = np.clip(sequence("f")[..., 0] - sequence("f")[..., 1], 0, None) / 255
    red[red < 0.1] = 0
    areas = red.sum(axis=(1, 2))
    return areas, red.sum(axis=1) @ np.arange(108) / areas, red.sum(axis=2) @ np.arange(192) / areas


def test_fill_takes_the_height_of_an_upright_frame_and_keeps_the_bob_in(pendula, scene):
    scene.write_text(UPRIGHT)
    assert np.ptp(tips_of(pendula, "camera.fit=motion")[2]) < 0.55 * 192
    areas, _, heights = tips_of(pendula)
    assert np.ptp(heights) > 0.75 * 192
    assert areas.min() > 0.8 * areas.max()


def test_fill_keeps_two_pendulums_in(pendula, scene):
    other = '{ lengths = [1, 1], angles_deg = [-120, -150], colors = ["#00ff00", "#00ff00"] }'
    scene.write_text(UPRIGHT.replace("[175, 170]", "[120, 150]").replace("}]\n", f"}}, {other}]\n"))
    assert np.percentile(tips_of(pendula)[0], 15) > 40


def test_a_loop_that_fills_has_no_jump(pendula, scene):
    scene.write_text("loop = true\n" + UPRIGHT)
    swing = ["pendulum.lengths=[1]", "pendulum.angles_deg=[150]", "pendulum.colors=['#ff0000']"]
    across = tips_of(pendula, *swing, "pendulum.velocities_deg=[40]")[1]
    assert abs(across[0] - across[-1]) < 1.2 * abs(across[1] - across[0]) + 1

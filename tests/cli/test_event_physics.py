"""Strings, pegs, impacts and friction, against closed forms and conservation laws."""

import numpy as np
import pytest
from event_scenes import BALL, STRING, G, cradle, of
from scipy.integrate import solve_ivp
from scipy.special import ellipk
from typed_scenes import SLIDER, added, checked, settings, table, write


def motion(pendula, seconds, every, *names):
    return table(
        pendula, "simulate", "--every", every, *settings(f"duration={seconds}"), *added(*names)
    )


def period(length, amplitude):
    return 4 * np.sqrt(length / G) * ellipk(np.sin(amplitude / 2) ** 2)


def test_a_string_goes_slack_at_120_degrees_and_the_bob_flies_through_the_bottom(pendula):
    write({**STRING, "angles_deg": [0], "velocities_rad": [np.sqrt(3.5 * G)]})
    rows = motion(pendula, 2, 0.0013, "tension1", "heat", "speed1")
    swing = solve_ivp(
        lambda _, s: [s[1], -G * np.sin(s[0])],
        [0, 0.9],
        [0, np.sqrt(3.5 * G)],
        events=lambda _, s: s[0] - 2 * np.pi / 3,
        rtol=1e-13,
        atol=1e-13,
    )
    flight, speed = rows["t"] - swing.t_events[0][0], np.sqrt(G / 2)
    lands = np.sqrt(3) / speed
    before, flying, after = flight < 0, (flight > 0) & (flight < lands), flight > lands
    x = np.sqrt(3) / 2 - speed / 2 * flight
    y = 1 / 2 + speed * np.sqrt(3) / 2 * flight - G * flight**2 / 2
    assert rows["x1"][flying] == pytest.approx(x[flying], abs=1e-9)
    assert rows["y1"][flying] == pytest.approx(y[flying], abs=1e-9)
    assert rows["tension1"][before] == pytest.approx(G * (1.5 - 3 * rows["y1"][before]), abs=1e-8)
    assert set(rows["tension1"][flying]) == {0}
    # At the bottom, only the level part of the velocity is left.
    assert rows["heat"][after] == pytest.approx(3.5 * G / 2 - speed**2 / 8, abs=1e-8)
    assert np.hypot(rows["x1"], rows["y1"])[after] == pytest.approx(1, abs=1e-12)
    assert rows["energy"] + rows["heat"] == pytest.approx(0.75 * G, abs=1e-8)


def test_a_bob_that_starts_above_its_pivot_falls_straight_down(pendula):
    write({**STRING, "angles_deg": [180]})
    rows = motion(pendula, 1, 0.01, "heat")
    assert rows["y1"] == pytest.approx(np.maximum(1 - G * rows["t"] ** 2 / 2, -1), abs=1e-9)
    assert rows["heat"][-1] == pytest.approx(2 * G)


def test_past_a_peg_the_bob_rises_as_high_in_the_time_of_a_shorter_pendulum(pendula):
    write(STRING, peg=[{"at": [0, -0.6]}])
    start = np.radians(50)
    short = np.arccos(1 - (1 - np.cos(start)) / 0.4)
    half = (period(1, start) + period(0.4, short)) / 4
    rows = motion(pendula, 9, half, "speed1", "swings", "period")
    assert rows["y1"] == pytest.approx(-np.cos(start), abs=1e-9)
    assert rows["x1"][1::2] == pytest.approx(0.4 * np.sin(short), abs=1e-9)
    assert rows["speed1"] == pytest.approx(0, abs=1e-7)
    assert list(rows["swings"][1::2]) == list(range(len(rows) // 2))
    assert rows["period"][3:] == pytest.approx(2 * half, abs=1e-8)
    passing = motion(pendula, 1, period(1, start) / 4)
    assert (passing["x1"][1], passing["y1"][1]) == pytest.approx((0, -1), abs=1e-9)


def test_a_string_wraps_round_several_pegs_and_unwraps_again(pendula):
    pegs = [[0, -0.3], [0.05, -0.5], [0.15, -0.62]]
    write({**STRING, "angles_deg": [-40]}, peg=[{"at": at} for at in pegs])
    rows = motion(pendula, 8, 0.002, "heat", "tension1")
    assert rows["energy"] == pytest.approx(rows["energy"][0], abs=1e-8)
    far = rows[np.argmax(rows["x1"])]
    corners = np.array([[0, 0], *pegs, [far["x1"], far["y1"]]])
    assert np.hypot(*np.diff(corners, axis=0).T).sum() == pytest.approx(1, abs=1e-9)
    back = rows[(rows["t"] > 4) & (rows["x1"] < 0)]
    assert np.hypot(back["x1"], back["y1"]) == pytest.approx(1, abs=1e-9)
    assert back["theta1"].min() == pytest.approx(np.radians(-40), abs=1e-4)


def test_with_enough_height_the_bob_winds_round_a_peg(pendula):
    write({**STRING, "angles_deg": [-90]}, peg=[{"at": [0, -0.7]}])
    rows = motion(pendula, 3, 0.001, "heat")
    late = rows[rows["t"] > 0.6]
    assert np.hypot(late["x1"], late["y1"] + 0.7) == pytest.approx(0.3, abs=1e-9)
    assert (late["theta1"][-1] > 6 * np.pi, late["heat"][-1]) == (True, 0)


@pytest.mark.parametrize("links", ["point", "string"])
@pytest.mark.parametrize("restitution", [1, 0.6, 0])
def test_a_collision_keeps_momentum_and_has_its_restitution(pendula, links, restitution):
    (a, b), collision = cradle(-30, 0, links=links)
    write(
        {**a, "masses": [3]},
        {**b, "masses": [0.7]},
        collision=[{**collision, "restitution": restitution}],
    )
    meeting = period(1, np.radians(30)) / 4
    rows = motion(pendula, 0.6, meeting + 1e-8, "heat")
    a, b = (of(rows, name)[1] for name in ("b0", "b1"))
    speed = np.sqrt(2 * G * (1 - np.cos(np.radians(30))))
    assert 3 * a["omega1"] + 0.7 * b["omega1"] == pytest.approx(3 * speed, abs=1e-9)
    assert b["omega1"] - a["omega1"] == pytest.approx(restitution * speed, abs=1e-9)
    lost = (1 - restitution**2) * 2.1 / 3.7 * speed**2 / 2
    assert a["heat"] + b["heat"] == pytest.approx(lost, abs=1e-9)


@pytest.mark.parametrize("gap", [0, 5e-10])
@pytest.mark.parametrize("lifted", [1, 2, 3])
def test_a_cradle_sends_off_as_many_balls_as_were_lifted(pendula, lifted, gap):
    balls, collision = cradle(*[-30] * lifted, *[0] * (5 - lifted), gap=gap, links="string")
    write(*balls, collision=[collision])
    rows = motion(pendula, 5, period(1, np.radians(30)) / 2)
    angles = np.degrees([of(rows, ball["name"])["theta1"] for ball in balls]).T
    assert np.abs(angles[1::2] + angles[0][::-1]).max() < 1e-6
    assert np.abs(angles[::2] - angles[0]).max() < 1e-6


@pytest.mark.parametrize("seed", range(4))
def test_balls_never_overlap_and_all_their_energy_is_counted(pendula, seed):
    random = np.random.default_rng(seed)
    balls, collision = cradle(*np.sort(random.uniform(-70, 70, 3)))
    balls[0].update(links="string", masses=[random.uniform(0.2, 5)], quadratic_drag=0.1)
    balls[1].update(dry_friction=[0.05])
    balls[2].update(lengths=[0.5, 0.5], angles_deg=balls[2]["angles_deg"] * 2, damping=0.1)
    write(*balls, collision=[{**collision, "restitution": [1, 0.8, 0.3, 0][seed]}])
    rows = motion(pendula, 8, 0.01, "heat")
    own = [of(rows, ball["name"]) for ball in balls]
    tips = [one[f"x{n}"] + 1j * one[f"y{n}"] for one, n in zip(own, (1, 1, 2), strict=True)]
    assert 0.1 - 1e-9 < min(np.abs(tips[i] - tips[i - 1]).min() for i in range(3)) < 0.105
    total = sum(one["energy"] + one["heat"] for one in own)
    assert total == pytest.approx(total[0], abs=1e-6)


def test_dry_friction_takes_the_same_from_each_swing_and_then_holds(pendula):
    start, band = 0.01, 0.0007
    write({"lengths": [1], "angles_rad": [start], "dry_friction": [band * G]})
    rows = motion(pendula, 12, np.pi / np.sqrt(G), "heat")
    expected = [(-1) ** n * (start - 2 * band * n) for n in range(8)]
    assert rows["theta1"][:8] == pytest.approx(expected, rel=1e-3)
    assert (len(set(rows["theta1"][8:])), set(rows["omega1"][8:])) == (1, {0})
    assert rows["theta1"][-1] == pytest.approx(expected[-1], rel=1e-3)
    assert rows["energy"] + rows["heat"] == pytest.approx(rows["energy"][0], abs=1e-12)


def test_a_joint_that_friction_holds_makes_two_links_one_body(pendula):
    stuck = {"name": "two", "lengths": [1, 1], "angles_deg": [60, 60], "dry_friction": [0, 100]}
    write(stuck, {"name": "one", "lengths": [5 / 3], "angles_deg": [60]})
    rows = motion(pendula, 4, 0.1)
    two, one = of(rows, "two"), of(rows, "one")
    assert list(two["theta1"]) == list(two["theta2"])
    assert two["theta1"] == pytest.approx(one["theta1"], abs=1e-10)


def test_a_long_chain_comes_to_rest_where_friction_can_hold_each_joint(pendula):
    friction = np.array([3, 1.5, 1, 0.3])
    write({"lengths": [0.5] * 4, "angles_deg": [100, 20, -90, 170], "dry_friction": list(friction)})
    rows = motion(pendula, 25, 1, "heat")
    angles = np.array([rows[f"theta{i}"] for i in (1, 2, 3, 4)])
    assert list(angles[:, -1]) == list(angles[:, -3])
    torques = np.cumsum((G * 0.5 * np.arange(4, 0, -1) * np.sin(angles[:, -1]))[::-1])[::-1]
    assert (np.abs(torques) <= friction).all()
    assert rows["energy"] + rows["heat"] == pytest.approx(rows["energy"][0], abs=1e-5)


def test_a_drive_breaks_a_joint_loose_when_it_passes_the_friction(pendula):
    torque = {"amplitude": 2, "frequency_hz": 0.25, "phase_deg": -90}
    write({"lengths": [1], "angles_deg": [0], "dry_friction": [1], "torque": torque})
    rows = motion(pendula, 0.4, 0.0001)
    assert rows["t"][np.argmax(rows["omega1"] != 0)] == pytest.approx(0.3334)


@pytest.mark.parametrize("links", ["point", "string"])
def test_quadratic_drag_slows_a_whirling_bob_as_one_over_time(pendula, links):
    whirl = {"lengths": [2], "angles_deg": [0], "velocities_rad": [3], "links": links}
    write({**whirl, "masses": [5], "quadratic_drag": 0.2}, physics={"gravity": 0})
    rows = motion(pendula, 4, 0.137, "speed1", "heat")
    assert rows["speed1"] == pytest.approx(6 / (1 + 1.2 * rows["t"]), abs=1e-9)
    assert rows["heat"] == pytest.approx(2.5 * (36 - rows["speed1"] ** 2), abs=1e-7)


def test_quadratic_drag_on_two_links_agrees_with_newtons_law(pendula):
    write({"lengths": [1, 0.6], "masses": [2, 1], "angles_deg": [100, -60], "quadratic_drag": 0.3})

    def slopes(_, state):
        arms, omega = np.array([1, 0.6]) * -1j * np.exp(1j * state[:2]), state[2:]
        levers = np.tril(np.ones((2, 2))) * 1j * arms
        speeds, masses = levers @ omega, np.array([2, 1])
        pushes = -1j * G - 0.3 * np.abs(speeds) * speeds + np.cumsum(arms * omega**2)
        project = levers.conj().T * masses
        return [*omega, *np.linalg.solve((project @ levers).real, (project @ pushes).real)]

    rows = motion(pendula, 3, 0.25)
    truth = solve_ivp(
        slopes, [0, 3], np.radians([100, -60, 0, 0]), "DOP853", rows["t"], rtol=1e-12, atol=1e-12
    )
    assert rows["theta2"] == pytest.approx(truth.y[1], abs=1e-7)


@pytest.mark.parametrize("e", [0.5, 0.9, 0.99, 0])
def test_a_ball_rests_at_the_sum_of_its_bounces(pendula, e):
    height = 0.001 if e > 0.9 else 1
    write({**BALL, "parameters": {"e": e}, "start": {"y": height}})
    end = np.sqrt(2 * height / G) * (1 + e) / (1 - e)
    before, after = (motion(pendula, end + 1, end + lag, "heat")[1] for lag in (-9e-7, 9e-7))
    assert before["y_dot"] != 0
    assert (after["y"], after["y_dot"]) == pytest.approx((0, 0), abs=1e-15)
    assert after["heat"] == pytest.approx(2 * G * height, rel=1e-9)


def test_nothing_is_interpolated_across_a_bounce(pendula):
    write(BALL, physics={"step": 0.05})
    rows = motion(pendula, 0.85, 0.0007)
    since, speed = rows["t"] - np.sqrt(2 / G), np.sqrt(2 * G)
    rate = np.where(since < 0, -speed, speed / 2)
    assert rows["y"] == pytest.approx(rate * since - G * since**2 / 2, abs=1e-13)
    assert rows["y_dot"] == pytest.approx(rate - G * since, abs=1e-12)


def test_a_ball_at_rest_is_lifted_when_the_forces_turn(pendula):
    write({**BALL, "forces": {"y": "2 * g * t / 3"}, "parameters": {"e": 0.2}})
    rows = motion(pendula, 5, 0.25)[8:]
    assert rows["y"] == pytest.approx(G * np.maximum(rows["t"] - 3, 0) ** 3 / 18, abs=1e-9)


def test_a_ball_rides_a_table_until_that_falls_faster_than_g(pendula):
    event = {"when": "y - floor", "set": {"y_dot": "floor_dot"}}
    table_ = {"define": {"floor": "0.5 * (1 - cos(2 * w * t)) / 2"}, "parameters": {"w": 4}}
    write({**BALL, **table_, "start": {"y": 1e-12}, "event": [event]})
    rows = motion(pendula, 0.5, 0.001, "floor", "y_ddot")
    leaves = np.arccos(-G / 16) / 8
    assert (rows["y"] - rows["floor"])[rows["t"] < leaves] == pytest.approx(0, abs=1e-9)
    assert rows["y_ddot"][rows["t"] > leaves] == pytest.approx(-G)


def test_a_ball_that_has_come_to_rest_rolls_off_a_step(pendula):
    event = {"when": "y + 0.2 * floor(x)", "set": {"y_dot": 0}}
    stairs = {"coordinates": ["x", "y"], "start": {"y": 0.1, "x_dot": 1}, "event": [event]}
    write({**stairs, "bob": [{"mass": 1, "at": ["x", "y"]}]})
    rows = motion(pendula, 1.9, 0.01)[50:]
    assert rows["y"] == pytest.approx(
        np.maximum(-G * np.maximum(rows["t"] - 1, 0) ** 2 / 2, -0.2), abs=1e-9
    )


def test_a_bounce_off_a_moving_floor_makes_the_heat_that_the_floor_sees(pendula):
    event = {"when": "y - 2 * t", "set": {"y_dot": "2 - e * (y_dot - 2)"}}
    write({**BALL, "event": [event]})
    assert motion(pendula, 0.4, 0.4, "heat")["heat"][1] == pytest.approx(0.75 * (4 + 2 * G))


@pytest.mark.parametrize("margin", [1e-3, 1e-9])
def test_a_dip_that_is_shorter_than_a_step_fires_once_each_time(pendula, margin):
    event = {"when": f"(x - 1.01)^2 - {margin}^2", "set": {"n": "n + 1"}}
    glider = {**SLIDER, "potential": "0", "parameters": {}, "start": {"x_dot": 1}}
    write({**glider, "rates": {"n": 0}, "event": [event]}, physics={"step": 0.1})
    assert list(motion(pendula, 2, 1)["n"]) == [0, 0, 1]


def test_events_in_one_step_fire_in_order_and_set_all_from_before(pendula):
    glider = {**SLIDER, "potential": "0", "parameters": {}, "start": {"x_dot": 1, "a": 1, "b": 2}}
    events = [
        {"when": "0.53 - x", "set": {"a": "10 * a"}},
        {"when": "0.52 - x", "set": {"a": "b", "b": "a"}},
        {"when": "x - 0.7", "set": {"b": 99}},
    ]
    write({**glider, "rates": {"a": 0, "b": 0}, "event": events}, physics={"step": 0.1})
    last = motion(pendula, 1, 1)[1]
    assert (last["a"], last["b"]) == (20, 1)


def test_rk4_keeps_its_order_through_impacts(pendula):
    wall = {"when": "x + 0.5", "set": {"x_dot": "-x_dot"}}
    write({**SLIDER, "event": [wall]})
    turn = 4 * np.pi / 9
    errors = []
    for step in (0.02, 0.01):
        rows = table(
            pendula, "simulate", "--every", 0.1, *settings("duration=10", f"physics.step={step}")
        )
        errors.append(
            np.abs(rows["x"] - np.cos(3 * ((rows["t"] + turn / 2) % turn - turn / 2))).max()
        )
    assert errors[0] / errors[1] == pytest.approx(16, rel=0.2)


def test_the_horizon_sees_chaos_that_only_the_impacts_make(pendula):
    bounce = {"x_dot": "x_dot - 2 * into * x / r^2", "y_dot": "y_dot - 2 * into * y / r^2"}
    bowl = {
        "coordinates": ["x", "y"],
        "start": {"x": 0.3, "y": 0.2},
        "define": {"r": "sqrt(x^2 + y^2)", "into": "x * x_dot + y * y_dot"},
        "bob": [{"mass": 1, "at": ["x", "y"]}],
        "event": [{"when": "1 - r", "set": bounce}],
    }
    write(bowl)
    horizon = checked(pendula, *settings("duration=90"))["pendulums"][0]["true_until"]
    assert 10 < horizon < 60
    a, b = (
        table(pendula, "simulate", "--every", 1, *settings("duration=90", f"physics.step={step}"))
        for step in (0.001, 0.0007)
    )
    apart = a["t"][np.argmax(np.abs(a["x"] - b["x"]) > 0.01)]
    assert horizon - 1 < apart < horizon + 15

"""The equations that Pendula derives, against SymPy, SciPy, closed forms and true motions."""

from pathlib import Path

import numpy as np
import pytest
import sympy as sp
from conftest import ROOT
from scipy.integrate import solve_ivp
from scipy.linalg import solve_continuous_are
from scipy.optimize import brentq
from scipy.special import mathieu_a, mathieu_b
from typed_scenes import CART, ELASTIC, SLIDER, added, checked, settings, table, write

G = 9.80665


def errors_against(name, rows):
    truth = np.genfromtxt(ROOT / f"tests/physics/reference/{name}.csv", delimiter=",", names=True)
    angles = [key for key in truth.dtype.names if key.startswith("theta")]
    return np.max([np.abs(rows[key] - truth[key][: len(rows)]) for key in angles], axis=0)


@pytest.mark.parametrize(("name", "until"), [("double", 12), ("triple", 6)])
def test_a_typed_chain_is_as_true_as_the_chain(pendula, name, until):
    chain = ROOT / f"tests/released/scenes/{name}.toml"
    pendula("new", chain, "--typed", "-o", "t.toml")
    flags = ["--every", 0.1, "--set", f"duration={until}"]
    own, typed = (
        errors_against(name, table(pendula, "simulate", *flags, file=file))
        for file in (chain, "t.toml")
    )
    assert 0 < own.max() < 1e-2
    assert typed.max() < 1.1 * own.max()


@pytest.mark.long
def test_the_exact_method_follows_a_typed_double_for_half_a_minute(pendula):
    pendula("new", ROOT / "tests/released/scenes/double.toml", "--typed", "-o", "t.toml")
    flags = ["--every", 0.1, *settings("duration=30", "physics.method=exact")]
    assert errors_against("double", table(pendula, "simulate", *flags, file="t.toml")).max() < 1e-9


@pytest.mark.parametrize(
    "keys",
    [
        "links = 'rod'\ndamping = 0.3\njoint_damping = [0.1, 0, 0.2]",
        "centers = [0.3, 0.6, 0.2]\ninertias = [0.1, 0, 0.02]\nvelocities_deg = [10, 0, -40]",
        "damping = 0.4\nshake = { amplitude = [0.1, 0.05], frequency_hz = 1.3, phase_deg = 20 }\n"
        "torque = { amplitude = 2, frequency_hz = 0.7 }",
        "velocities_deg = [5, 0, 0]\n[[pendulum]]\nlike = 'a'\nangles_deg = [0, 9, 0]\n"
        "velocities_deg = [0, 0, 0]",
        "sweep = { vary = 'damping', range = [0, 1], count = 3 }",
        "sweep = { vary = 'omega2_deg', range = [0, 90], count = 3 }",
        "ensemble = { count = 3, spread_deg = [1, 0, 2] }",
        "damping = 1\n[[pendulum]]\nlike = 'a'\nnudge_deg = [1, 0, 0]\n"
        "[[pendulum]]\nlike = 'a'\ndamping = 0\n[[plot]]\nkind = 'time'\ny = 'omega2 + alpha1'",
    ],
)
def test_a_chain_is_written_out_with_all_its_forces(pendula, keys):
    chain = "lengths = [1, 0.8, 0.5]\nmasses = [2, 1, 0.7]\nangles_deg = [50, -20, 80]\n"
    Path("s.toml").write_text(f"duration = 2 # kept\n[[pendulum]]\nname = 'a'\n{chain}{keys}\n")
    pendula("new", "s.toml", "--typed")
    text = Path("s-typed.toml").read_text()
    assert "# kept" in text
    assert "lengths" not in text
    flags = ["--every", 0.5, "--set", "physics.step=0.001"]
    own, typed = (table(pendula, "simulate", *flags, file=f) for f in ("s.toml", "s-typed.toml"))
    for key in ("theta1", "theta2", "theta3"):
        assert typed[key] == pytest.approx(own[key], abs=1e-9)


def random_system(random):
    """Bobs that hang in turn from a moving support, with springs, friction and a magnetic term."""

    def number(low, high):
        return round(random.uniform(low, high), 3)

    names = ["a", "b", "c"][: random.integers(2, 4)]
    at = [f"{number(0.05, 0.2)} * sin({number(1, 4)} * t)", f"{number(-0.1, 0.1)} * t^2", "0"]
    bobs, potential = [], ["0"]
    for i, name in enumerate(names):
        size, other = number(0.5, 1.2), names[i - 1]
        steps = [
            (f"{size} * sin({name})", f"-{size} * cos({name})", "0"),
            (f"({size} + 0.1 * sin(2 * t)) * sin({name})", f"-{size} * cos({name})", f"{name} / 5"),
            (f"{name} * cos(0.3 * {other})", f"{name}^2 / 4", f"tanh({other}) / 3"),
        ]
        kind = random.integers(3)
        at = [f"{before} + {step}" for before, step in zip(at, steps[kind], strict=True)]
        bobs.append({"mass": number(0.5, 2), "at": at, "inertia": number(0.05, 0.2)})
        bobs[-1]["angle"] = f"{name} + {number(-0.4, 0.4)} * {other}"
        potential.append(f"{number(0.5, 3)} * exp(({name} - {other} / 2)^2 / 9)")
    return {
        "coordinates": names,
        "start": {name + end: number(-0.8, 0.8) for name in names for end in ("", "_dot")},
        "bob": bobs,
        "potential": " + ".join(potential),
        "lagrangian": f"{number(-1, 1)} * sin(a) * b_dot + {number(0, 0.02)} * a_dot^4",
        "forces": {
            "a": f"-{number(0, 0.3)} * a_dot * sqrt(1 + b_dot^2)",
            "b": f"{number(-1, 1)} * cos(3 * t) - a / 5",
        },
    }


def motion_by_sympy(system, times):
    t = sp.Symbol("t")
    q = sp.symbols(system["coordinates"])
    v = sp.symbols([name + "_dot" for name in system["coordinates"]])

    def along(value):
        return value.diff(t) + sum(value.diff(x) * rate for x, rate in zip(q, v, strict=True))

    lagrangian = sp.sympify(system["lagrangian"]) - sp.sympify(system["potential"])
    for bob in system["bob"]:
        place = [sp.sympify(part) for part in bob["at"]]
        lagrangian += bob["mass"] * (sum(along(part) ** 2 for part in place) / 2 - G * place[1])
        lagrangian += bob["inertia"] * along(sp.sympify(bob["angle"])) ** 2 / 2
    momenta = sp.Matrix([lagrangian.diff(rate) for rate in v])
    forces = [
        lagrangian.diff(x) - along(p) + sp.sympify(system["forces"].get(x.name, 0))
        for x, p in zip(q, momenta, strict=True)
    ]
    energy = momenta.dot(v) - lagrangian
    found = sp.lambdify([t, *q, *v], [momenta.jacobian(v), forces, energy, momenta[0]], "numpy")

    def rates(time, state):
        return [*state[len(q) :], *np.linalg.solve(*found(time, *state)[:2])]

    start = [system["start"][one.name] for one in q + v]
    states = solve_ivp(rates, times[[0, -1]], start, "DOP853", times, rtol=1e-12, atol=1e-12).y
    truth = dict(zip([one.name for one in q + v], states, strict=True))
    moments = list(zip(times, states.T, strict=True))
    truth["energy"], truth["p_a"] = np.transpose([found(time, *y)[2:] for time, y in moments])
    truth["b_ddot"] = [rates(time, y)[len(q) + 1] for time, y in moments]
    return truth


@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 9))]
)
def test_random_systems_move_as_sympy_derives(pendula, seed):
    system = random_system(np.random.default_rng(seed))
    write(system)
    truth = motion_by_sympy(system, np.linspace(0, 2, 9))
    for method in ("rk4", "exact"):
        flags = ["--every", 0.25, *added("p_a", "b_ddot"), "--set", f"physics.method={method}"]
        rows = table(pendula, "simulate", *flags)
        for name, values in truth.items():
            assert rows[name] == pytest.approx(values, abs=1e-7, rel=1e-7), (method, name)


def test_foucaults_plane_turns_clockwise_at_omega_sin_latitude(pendula):
    flags = settings("pendulum.start.x=0.01", "duration=200", "playback=[]", "camera.move=[]")
    rows = table(pendula, "simulate", "--every", 0.1, *flags, file=ROOT / "scenes/foucault.toml")
    # From above, z points down the page, so this angle grows clockwise. Its square has no jumps.
    place, velocity = rows["x"] + 1j * rows["z"], rows["x_dot"] + 1j * rows["z_dot"]
    turning = 0.07292 * np.sin(np.radians(48.85))
    plane = np.unwrap(np.angle(place**2 + velocity**2 * 2 / G)) / 2
    assert np.polyfit(rows["t"], plane, 1)[0] == pytest.approx(turning, rel=1e-3)


@pytest.mark.parametrize("spin", [2, 4, 7])
def test_a_bead_settles_where_the_hoop_holds_it(pendula, spin):
    flags = ["duration=60", "pendulum.left.start.theta=0.3", "pendulum.left.parameters.slowing=0"]
    flags += [f"pendulum.left.parameters.fastest={spin}"]
    rows = table(
        pendula, "simulate", "--every", 60, *settings(*flags), file=ROOT / "scenes/hoop.toml"
    )
    assert rows["theta"][-1] == pytest.approx(np.arccos(min(G / spin**2, 1)), rel=1e-4, abs=1e-5)


def test_mathieus_first_tongue_has_its_edges(pendula):
    """Over one period, the even solution ends at -1 exactly on the edges of a tongue."""
    mathieu = {"coordinates": ["x"], "parameters": {"a": 1, "q": 0.5}, "start": {"x": 1}}
    mathieu["lagrangian"] = "(x_dot^2 - (a - 2 * q * cos(2 * t)) * x^2) / 2"
    write(mathieu)

    def past_edge(a):
        flags = settings("duration=3.2", f"pendulum.parameters.a={a}")
        return table(pendula, "simulate", "--every", np.pi, *flags)["x"][1] + 1

    assert brentq(past_edge, 0.2, 1, xtol=1e-7) == pytest.approx(mathieu_b(1, 0.5), rel=1e-5)
    assert brentq(past_edge, 1, 2, xtol=1e-7) == pytest.approx(mathieu_a(1, 0.5), rel=1e-5)


@pytest.mark.parametrize(("cart", "effort"), [(1, 0.1), (5, 3), (0.3, 1e-3)])
def test_lqr_has_the_gains_of_scipys_riccati_solver(pendula, cart, effort):
    lqr = {"input": "u", "about": {"theta": "pi"}, "effort": effort}
    lqr["weights"] = {"x": 1, "theta": 10, "theta_dot": 0.5}
    write({**CART, "forces": {"x": "u - 0.1 * x_dot"}, "lqr": lqr})
    m, length = 0.2, 0.6
    inverse = np.linalg.inv([[cart + m, -m * length], [-m * length, m * length**2]])
    pulls = inverse @ [[0, 0, -0.1, 0], [0, m * G * length, 0, 0]]
    a = np.vstack([np.eye(4)[2:], pulls])
    b = np.vstack([[[0], [0]], inverse[:, :1]])
    gains = b.T @ solve_continuous_are(a, b, np.diag([1, 10, 0, 0.5]), [[effort]]) / effort
    flags = settings(f"pendulum.parameters.M={cart}")
    found = checked(pendula, *flags)["pendulums"][0]["lqr"]
    assert found["state"] == ["x", "theta", "x_dot", "theta_dot"]
    assert found["gains"] == pytest.approx(gains[0], rel=1e-9)
    poles = np.sort_complex([complex(*pole) for pole in found["poles"]])
    assert poles == pytest.approx(np.sort_complex(np.linalg.eigvals(a - b @ gains)), rel=1e-6)
    assert f"theta {gains[0, 1]:.6g}" in pendula("check", "s.toml", *flags).stdout
    rows = table(pendula, "simulate", "--every", 1, *added("u"), *flags)
    away = np.array([rows[name] for name in found["state"]]) - [[0], [np.pi], [0], [0]]
    assert rows["u"] == pytest.approx(-gains[0] @ away)


def test_the_shipped_pole_swings_up_and_stays(pendula):
    rows = table(pendula, "simulate", "--every", 1, file=ROOT / "scenes/balance.toml")
    assert np.cos(rows["theta"][0]) > 0.9
    assert np.cos(rows["theta"][-3:]).max() < -0.999
    assert abs(rows["x"][-1]) < 0.02


def test_first_order_variables_follow_their_rates(pendula):
    write({**SLIDER, "rates": {"sum": "x", "decay": "-2 * decay"}, "start": {"x": 1, "decay": 4}})
    for method in ("rk4", "exact"):
        flags = ["--every", 0.3337, *added("sum_dot"), "--set", f"physics.method={method}"]
        rows = table(pendula, "simulate", *flags)
        assert rows["sum"] == pytest.approx(np.sin(3 * rows["t"]) / 3, abs=1e-9)
        assert rows["sum_dot"] == pytest.approx(np.cos(3 * rows["t"]), abs=1e-9)
        assert rows["decay"] == pytest.approx(4 * np.exp(-2 * rows["t"]), abs=1e-9)


def test_lorenz_is_true_for_as_long_as_it_says(pendula):
    rates = {"x": "10 * (y - x)", "y": "x * (28 - z) - y", "z": "x * y - 8 / 3 * z"}
    write({"rates": rates, "start": {"x": -8, "y": 7, "z": 27}}, physics={"step": 0.004})
    flags = ["--set", "duration=40"]
    horizon = checked(pendula, *flags)["pendulums"][0]["true_until"]
    own, truth = (
        table(pendula, "simulate", "--every", 0.05, *flags, "--set", f"physics.method={method}")
        for method in ("rk4", "exact")
    )
    # The attractor is 50 high, and fills most of 180 pixels.
    wrong = own["t"][np.argmax(np.hypot(own["x"] - truth["x"], own["y"] - truth["y"]) > 0.3)]
    assert 5 < horizon < 35
    assert wrong - 3 < horizon < wrong + 1


def test_normal_modes_are_about_the_rest(pendula):
    write(ELASTIC)
    rest = 1 + 0.5 * G / 20
    modes = np.sqrt([G / rest, 40]) / (2 * np.pi)
    assert checked(pendula)["pendulums"][0]["modes_hz"] == pytest.approx(modes)
    unstarted = {key: value for key, value in ELASTIC.items() if key != "start"}
    write({**unstarted, "mode": {"number": 2, "amplitude": 0.1}})
    rows = table(pendula, "simulate", "--every", 0.5)
    assert rows["r"] == pytest.approx(rest + 0.1 * np.cos(np.sqrt(40) * rows["t"]), abs=1e-7)


def test_a_corner_is_reported_and_still_gets_a_true_motion(pendula):
    write({**SLIDER, "potential": "2 * abs(x)", "parameters": {}})
    assert "'pendulum.potential' of s has a corner or a jump" in pendula("check", "s.toml").stdout
    rows = table(pendula, "simulate", "--every", 0.5)
    assert rows["x"] == pytest.approx([1, 0.75, 0, -0.75, -1], abs=1e-3)
    refusal = pendula("check", "s.toml", "--set", "physics.method=exact", status=2).stderr
    assert "pendulum.potential" in refusal

"""Measured motion, from files as trackers, loggers and spreadsheets save them."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

TIMES = np.cumsum(np.resize([0.01, 0.02, 0.01], 90)).round(2) - 0.01
ANGLES = np.c_[0.5 * np.cos(3 * TIMES), 7 * TIMES - 1].round(6)
ROWS = [[f"{t:.2f}", f"{a:.6f}", f"{b:.6f}"] for t, (a, b) in zip(TIMES, ANGLES, strict=True)]
BY_NAME = 'time = "t"\nangles_rad = ["a", "b"]'


def text_of(rows, separator=",", head="t,a,b\n", end="\n"):
    return head + "".join(separator.join(row) + end for row in rows)


def changed(change):
    return [[change(cell) for cell in row] for row in ROWS]


def with_cell(row, column, cell):
    rows = changed(str)
    rows[row][column] = cell
    return rows


@pytest.fixture
def read(pendula, scene):
    """Gives a file to a scene, and returns what `simulate` made of it."""

    def run(data, keys=BY_NAME, status=0, duration=1.19):
        Path("d ä.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        scene.write_text(
            f'duration = {duration}\n[[pendulum]]\nname = "lab"\nlengths = [1, 0.5]\n'
            f'[pendulum.measured]\nfile = "d ä.csv"\n{keys}'
        )
        flags = ["--every", 0.01, "--add", "alpha1", "-o", "-"]
        return pendula("simulate", scene, *flags, status=status)

    return run


def columns(done, *names):
    rows = csv.DictReader(io.StringIO(done.stdout))
    return np.array([[float(row[name]) for name in names] for row in rows])


def at_rows(done):
    return columns(done, "theta1", "theta2")[np.rint(TIMES * 100).astype(int)]


GERMAN = changed(lambda cell: cell.replace(".", ",").replace("-", "\u2212"))
BY_NUMBER = 'angles_rad = ["col2", "COL3"]'
FORMS = {
    "clean": (text_of(ROWS), BY_NAME),
    "Excel": ("\ufeff" + text_of(ROWS, head="T,A,B\r\n", end=",,\r\n") + ",,\r\n", BY_NAME),
    "German Excel": (text_of(GERMAN, ";", "sep=;\nVersuch 3;;\n\nt;a;b\ns;rad;rad\n"), BY_NAME),
    "Unicode text": (text_of(GERMAN, "\t", "t\ta\tb\r\n", "\r\n").encode("utf-16"), BY_NAME),
    "quoted commas": (text_of([[f'"{cell}"' for cell in row] for row in GERMAN]), BY_NAME),
    "numpy": (text_of(changed(lambda cell: f"{float(cell):.18e}"), " ", "# t a b\n"), BY_NAME),
    "numpy with commas": (text_of(ROWS, ", ", "# made today\n# t a b\n"), BY_NAME),
    "numpy with units": (text_of(ROWS, " ", "# t (s)  a (rad)  b [rad]\n"), BY_NAME),
    "aligned": (text_of(changed(lambda cell: cell.rjust(12)), "", ""), BY_NUMBER),
    "old Mac": (text_of(ROWS, head="", end="\r"), BY_NUMBER),
    "Logger Pro": (
        text_of(ROWS, head='"Latest: Time (s)","Latest: Angle 1 (rad)","Latest: Angle 2 (rad)"\n'),
        'time = "time"\nangles_rad = ["angle_1", "Latest: Angle 2 (rad) + 0"]',
    ),
    "headers again": (text_of(ROWS[:40]) + "\n# pause\n" + text_of(ROWS[40:]), BY_NAME),
    "a column of words": (text_of([[*row, "ok"] for row in ROWS], head="t,a,b,n\n"), BY_NAME),
    "late clock": (text_of([[f"{float(t) + 512:.2f}", a, b] for t, a, b in ROWS]), BY_NAME),
    "wrapped degrees": (
        text_of(
            [[t, *(str((np.degrees(float(x)) + 180) % 360 - 180) for x in ab)] for t, *ab in ROWS]
        ),
        'angles_deg = ["a", "b"]',
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_angles_of_the_clean_file(read, form):
    done = read(*FORMS[form])
    assert np.abs(at_rows(done) - ANGLES).max() < 1e-11
    assert done.stderr == ""


def tracked(stretch=0):
    arms = [np.c_[np.sin(angle), -np.cos(angle)] for angle in ANGLES.T]
    first = 300 * arms[0] * (1 + stretch * TIMES[:, None])
    cells = np.c_[TIMES + 0.4, first, first + 150 * arms[1]]
    rows = [[f"{cell:.9E}".replace(".", ",").replace("-", "\u2212") for cell in r] for r in cells]
    rows[30][3:] = ["", ""]
    rows[31][1:] = [""] * 4
    return text_of(rows, "\t", "#multi:\n\tmass A\t\tmass B\t\t\nt\tx\ty\tx\ty\t\n", "\t\n")


POINTS = 'points = [["col2", "col3"], ["col4", "col5"]]'


def test_tracked_points_with_gaps(read):
    done = read(tracked(), POINTS)
    errors = np.abs(at_rows(done) - ANGLES).max(axis=1)
    assert np.delete(errors, [30, 31]).max() < 1e-8
    assert errors.max() < 1e-4
    assert done.stderr == ""


def test_rates_come_from_the_smoothing(read):
    t, omega1, omega2, alpha = columns(read(text_of(ROWS)), "t", "omega1", "omega2", "alpha1").T
    assert omega1 == pytest.approx(-1.5 * np.sin(3 * t), abs=2e-3)
    assert omega2 == pytest.approx(7, abs=1e-6)
    assert alpha == pytest.approx(-4.5 * np.cos(3 * t), abs=0.1)


def test_it_stops_with_its_data_and_claims_no_horizon(pendula, read, scene):
    done = read(text_of(ROWS), duration=2)
    assert "end at 1.19 s, so it stops" in done.stderr
    assert list(columns(done, "theta2", "omega2")[-1]) == [ANGLES[-1, 1], 0]
    (verdict,) = json.loads(pendula("check", "--json", "--lyapunov", scene).stdout)["pendulums"]
    assert verdict["true_until"] is None
    assert verdict["measured_until"] == pytest.approx(1.19)
    assert "true" not in pendula("render", scene, "-r", "64x36", "--fps", 2).stdout


@pytest.mark.parametrize(
    ("data", "keys", "message"),
    [
        (text_of(ROWS), 'angles_deg = ["a", "b"]', "look like radians"),
        (text_of(ROWS), 'angles_rad = ["a * 57.3", "b"]', "look like degrees"),
        (text_of(ROWS[:20] + ROWS[50:]), BY_NAME, "gap of 0.41 s before row 22"),
        (text_of(ROWS, head="t (ms),a,b\n"), BY_NAME, 'its header says "ms"'),
        (tracked(0.2), POINTS, "link 1 a length that wanders"),
    ],
    ids=lambda value: value[:20],
)
def test_doubtful_data_get_a_warning(read, data, keys, message):
    assert message in read(data, keys).stderr


@pytest.mark.parametrize(
    ("data", "keys", "message"),
    [
        (
            text_of(with_cell(7, 2, "1.2.3")),
            BY_NAME,
            'd ä.csv:9:3: row 9, column 3 ("b") is "1.2.3"',
        ),
        (text_of(with_cell(0, 1, "O.5")), BY_NAME, 'row 2, column 2 ("a") is "O.5"'),
        (text_of(with_cell(7, 0, "0.01")), BY_NAME, "d ä.csv:9:1: row 9, column 1"),
        (text_of(with_cell(7, 0, "0.01")), BY_NAME, "runs backward"),
        (text_of(with_cell(7, 0, "#DIV/0!")), BY_NAME, "not a number"),
        (text_of(with_cell(7, 1, "0,5")), BY_NAME, "row 9, column 4 is past the 3 columns"),
        ("t,a\nO.0,0.5\n1,2\n2,3\n", 'angles_rad = ["a", "a"]', 'row 2, column 1 ("t") is "O.0"'),
        (text_of(with_cell(7, 0, "")), BY_NAME, "has no time"),
        (text_of(with_cell(7, 1, "1,234"), ";", "t;a;b\n"), BY_NAME, "decimal mark is ambiguous"),
        (text_of(with_cell(7, 1, ""), " ", "t a b\n"), BY_NAME, "no telling which one is blank"),
        (text_of(GERMAN), BY_NAME, "commas may be decimal marks"),
        (text_of(ROWS), 'angles_rad = ["a", "c"]', '"t" (col1), "a" (col2) and "b" (col3)'),
        (tracked(), 'points = [["x", "y"], ["col4", "col5"]]', "write col2 or col4"),
        (text_of(ROWS), 'angles_rad = ["a"]', "needs 2"),
        (text_of(ROWS), 'angles_rad = ["a", "log(b)"]', "not finite"),
        (text_of(ROWS[:3]), BY_NAME, "needs at least 5"),
        (b"PK\x03\x04\x00\xff" * 99, BY_NAME, "no row of numbers"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_faults_name_their_place(read, data, keys, message):
    assert message in read(data, keys, status=2).stderr


def test_a_spectrum_ends_with_the_data(pendula, read, scene):
    read(text_of(ROWS), BY_NAME + "\n[[plot]]\nkind = 'spectrum'\ny = 'theta1'\nx_range = [0, 3]")
    whole, longer = (pendula("plot", scene, f"--set=duration={d}", "-o", "-") for d in (1.19, 6))
    assert whole.stdout == longer.stdout

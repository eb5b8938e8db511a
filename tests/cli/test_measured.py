"""Measured motion, from files as trackers, loggers and spreadsheets save them."""

import csv
import io
import json
import re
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
NO_TIME = 'angles_rad = ["a", "b"]'
IN_MS = [[f"{1000 * float(t):.0f}", a, b] for t, a, b in ROWS]
TURNED = [[t, f"{float(a) + 2:.6f}", b] for t, a, b in ROWS]
DEGREES = [[t, *(f"{np.degrees(float(x)):.12f}" for x in ab)] for t, *ab in ROWS]
GERMAN_DEGREES = [[cell.replace(".", ",") for cell in row] for row in DEGREES]
WITH_SIGNS = [[t, a + "°", b + " °"] for t, a, b in GERMAN_DEGREES]


def numbered(rows, first=0, form="{}"):
    return [[form.format(first + i), *row] for i, row in enumerate(rows)]


FORMS = {
    "R's row names": (text_of(numbered(ROWS, 1, '"{}"'), "\t", '"t"\t"a"\t"b"\n'), BY_NAME),
    "R with spaces": (text_of(numbered(ROWS, 17, '"{}"'), " ", '"t" "a" "b"\n'), NO_TIME),
    "R's names in words": (text_of(numbered(ROWS, 1, "r{}")), BY_NAME),
    "a last column with no header": (
        text_of([[*row, "0.5"] for row in IN_MS], head="t_ms,a,b\n"),
        NO_TIME,
    ),
    "pandas' index": (text_of(numbered(ROWS), head=",t,a,b\n"), NO_TIME),
    "pandas' numbered header": (text_of(ROWS, head="0,1,2\n"), BY_NUMBER),
    "both of those": (
        text_of(numbered(ROWS), head=",0,1,2\n"),
        'time = "col2"\nangles_rad = ["col3", "col4"]',
    ),
    "a temperature": (
        text_of([[*row, str(20 + float(row[0]))] for row in ROWS], head="Sekunden,a,b,T\n"),
        NO_TIME,
    ),
    "frames first": (text_of(numbered(ROWS, 5), head="Frame,Zeit (s),a,b\n"), NO_TIME),
    "time_ms": (text_of(IN_MS, head="time_ms,a,b\n"), NO_TIME),
    "t/ms": (text_of(IN_MS, head="t/ms,a,b\n"), f'time = "t/ms - 500"\n{NO_TIME}'),
    "ms in a row of units": (text_of(IN_MS, head="t,a,b\nms,rad,rad\n"), BY_NAME),
    "ms converted by hand": (
        text_of(IN_MS, head="timeMs,a,b\n"),
        f'time = "timeMs / 1000"\n{NO_TIME}',
    ),
    "µs in a code page": (
        text_of([[t + "000", a, b] for t, a, b in IN_MS], head="t (µs),a,b\n").encode("cp1252"),
        NO_TIME,
    ),
    "x and X": (text_of(ROWS, head="t,x,X\n"), 'angles_rad = ["x + 0 * X", "X + x - x"]'),
    "x (m) and X (m)": (text_of(ROWS, head="t,x (m),X (m)\n"), 'angles_rad = ["x (m)", "X (m)"]'),
    "Windows-1252": (
        text_of(GERMAN_DEGREES, ";", "Zeit (s);Winkel (°);Länge (°)\r\n", "\r\n").encode("cp1252"),
        'angles_deg = ["Winkel (°)", "länge"]',
    ),
    "degree signs": (text_of(WITH_SIGNS, ";", "t;a;b\n"), 'angles_deg = ["a", "b"]'),
    "degree signs in a code page": (
        text_of(WITH_SIGNS, ";", "t;a;b\n").encode("cp1252"),
        'angles_deg = ["a", "b"]',
    ),
    "#NV": (
        text_of([*GERMAN[:9], ["#NV"] * 3, *GERMAN[9:], ["1,3", "#NV", "#NV"]], ";", "t;a;b\n"),
        BY_NAME,
    ),
    "a note of two lines": (
        text_of([[*row, '"ok,\nfine"'] for row in ROWS], head="t,a,b,n\n"),
        BY_NAME,
    ),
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
    first = 300 * arms[0] * (1 + stretch * np.sin(40 * TIMES[:, None]))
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
        (
            text_of([*ROWS[:40], *TURNED[40:]]),
            BY_NAME,
            "leaping by more than a quarter turn at row 42",
        ),
        (tracked(0.06), POINTS, "link 1 a length that wanders"),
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
        (text_of(IN_MS), BY_NAME, "has rows 10 s apart"),
        (text_of(ROWS, head="t_ms,a,b\n"), NO_TIME, "lasts only 0.0012 s"),
        (tracked(), POINTS.replace('"col3"', '"col3 + 15"'), "15), not the origin"),
        (tracked(), POINTS.replace('"col2"', '"col2 + 960"'), "circles the point (960, "),
        (text_of(ROWS), 'angles_rad = ["a", "log(b)"]', "not finite"),
        (text_of([[t, '"2,000"', "725"] for t, *_ in IN_MS]), BY_NAME, "sets off thousands"),
        (
            text_of([[t, "2.000" if t != "0" else "725", "1"] for t, *_ in IN_MS], ";", "t;a;b\n"),
            BY_NAME,
            "sets off thousands",
        ),
        (text_of(with_cell(60, 2, '3,"')), BY_NAME, "row 62, column 4 has a quotation mark"),
        (
            text_of([[*row, '"'] for row in ROWS], head="t,a,b,n\n"),
            BY_NAME,
            "row 2, column 4 has a quotation mark",
        ),
        (text_of(numbered(ROWS), head=",s1,a,b\n"), NO_TIME, "counts its rows"),
        (text_of([[t, a, b, a] for t, a, b in IN_MS], head="x,a,b\n"), NO_TIME, "one header fewer"),
        (
            text_of(numbered(ROWS), head=",col1,col2,col3\n"),
            f'time = "col1"\n{BY_NUMBER}',
            "also the header of column 2",
        ),
        (
            text_of(DEGREES, head="t,angle_deg,b\n"),
            'angles_rad = ["90 - angle_deg", "b"]',
            "write 'angles_deg'",
        ),
        (text_of(DEGREES, head="t,θ/°,b\n"), BY_NUMBER, "it is in degrees"),
        (text_of(WITH_SIGNS, ";", "t;a;b\n"), BY_NAME, "it is in degrees"),
        (text_of(ROWS, head="t,a [rad],b\n"), 'angles_deg = ["a", "b"]', "write 'angles_rad'"),
        (text_of(ROWS, head="t,a (rev),b\n"), BY_NAME, '"(a) * 6.28318530718"'),
        (
            text_of(ROWS, head="t,x (cm),y (m)\n"),
            'points = [["x", "y"], ["x", "y"]]',
            "mixes centimetres and metres",
        ),
        (
            text_of(ROWS, head="t,Größe,b\n").encode("cp1252"),
            BY_NAME,
            "encoding taken to be ISO-8859-1",
        ),
        (
            text_of(DEGREES, head="t,a (deg),b\n"),
            'angles_rad = ["1.01 * a", "b"]',
            "it is in degrees",
        ),
        (text_of(ROWS[:3]), BY_NAME, "needs at least 5"),
        (b"PK\x03\x04\x00\xff" * 99, BY_NAME, "cut short or damaged"),
        (b"MZ\x03\x04\x00\xff" * 99, BY_NAME, "no row of numbers"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_faults_name_their_place(read, data, keys, message):
    assert message in read(data, keys, status=2).stderr


@pytest.mark.parametrize("rows", [[0], [1], [40], [40, 41, 42], [89]])
@pytest.mark.parametrize("slip", [3.1, -3.14, 3.2])
def test_a_glitch_adds_no_turn(read, rows, slip):
    angles = ANGLES.copy()
    angles[rows] += slip
    done = read(text_of([[f"{cell:.6f}" for cell in row] for row in np.c_[TIMES, angles]]))
    assert np.delete(np.abs(at_rows(done) - ANGLES), rows, axis=0).max() < 1e-11
    assert re.search(rf"link 2 far from its path in rows? {rows[0] + 2}\b", done.stderr)


def test_a_first_row_of_0_1_2_is_a_sample_if_the_rest_go_on_from_it(read):
    rows = [["0", "1", "2"], *([f"{t:g}", f"{1 - t:g}", f"{2 + t:g}"] for t in TIMES[1:])]
    assert list(at_rows(read(text_of(rows, head=""), BY_NUMBER))[0]) == [1, 2]


def test_a_spectrum_ends_with_the_data(pendula, read, scene):
    read(text_of(ROWS), BY_NAME + "\n[[plot]]\nkind = 'spectrum'\ny = 'theta1'\nx_range = [0, 3]")
    whole, longer = (pendula("plot", scene, f"--set=duration={d}", "-o", "-") for d in (1.19, 6))
    assert whole.stdout == longer.stdout

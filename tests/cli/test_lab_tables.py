"""A phone's exports, workbooks, periods by stopwatch, and the report to hand in."""

import json
import subprocess
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from decoding import picture
from scipy.optimize import curve_fit
from scipy.special import ellipk
from test_lab_files import ANGLE, LENGTH, RATE, TIMES, G, assert_true, fit, noisy, swing, write


def use(file, more=""):
    text = Path("s.toml").read_text()
    Path("s.toml").write_text(text.replace("file = 'd.csv'", f"file = '{file}'\n{more}"))


def pack(name, **files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for inner, text in files.items():
            archive.writestr(inner + ".csv", text)
        archive.writestr("meta/time.csv", '"event","experiment time"\n"START",0\n"PAUSE",12\n')


def test_a_phones_acceleration_along_the_path_gives_g(pendula):
    angles, rates = swing(0.3)
    along = LENGTH * (-(RATE**2) * np.sin(angles) - 0.05 * rates)
    inward = LENGTH * rates**2
    columns = {"t": TIMES, "x": noisy(along, 0.02) + 0.04, "y": inward, "z": inward + G}
    write(columns, "accelerations = ['x']")
    assert_true(fit(pendula, "gravity,damping,offset"), theta1=0.3, offset1=0.04 / LENGTH)
    for axis in "yz":
        write(columns, f"accelerations = ['{axis}']")
        assert "is not along the path" in pendula("check", "s.toml", status=2).stderr


def test_a_rate_in_another_unit_than_its_key_is_refused(pendula):
    write({"t": TIMES, "w (rad/s)": swing()[1]}, "velocities_deg = ['w']")
    assert "write 'velocities_rad'" in pendula("check", "s.toml", status=2).stderr


def test_a_zip_from_phyphox_is_read_as_it_is(pendula):
    write({"t": TIMES, "w": noisy(swing()[1])}, "velocities_rad = ['col2']")
    plain = fit(pendula)
    rows = np.loadtxt("d.csv", delimiter=",", skiprows=1)
    text = '"Time (s)";"Gyroscope z (rad/s)"\n'
    text += "".join(f"{t:.9E};{w:.9E}\n" for t, w in rows).replace(".", ",")
    use("p.zip")
    for files in ({"Gyroscope": text}, {"Autocorrelation": "1,2\n3,4\n", "Raw Data": text}):
        pack("p.zip", **files)
        assert fit(pendula) == plain

    pack("p.zip", Accelerometer="1,2\n3,x\n", Gyroscope=text)
    said = pendula("check", "s.toml", status=2).stderr
    assert """choose one with 'sheet': "Accelerometer" or "Gyroscope\"""" in said
    assert (
        fit(pendula, "gravity,damping", "--set", "pendulum.lab.measured.sheet=gyroscope")["values"]
        == plain["values"]
    )
    whole = Path("p.zip").read_bytes()
    for broken in (whole[:-30], whole[:200] + bytes(40) + whole[240:]):
        Path("p.zip").write_bytes(broken)
        assert "damaged" in pendula("check", "s.toml", status=2).stderr


def test_a_zip_that_unpacks_past_the_limit_is_refused(pendula):
    write({"t": TIMES, "a": swing()[0]}, ANGLE)
    use("p.zip")
    pack("p.zip", a="1,2\n")
    data = bytearray(Path("p.zip").read_bytes())
    at = data.index(b"PK\x01\x02") + 24
    data[at : at + 4] = (300 << 20).to_bytes(4, "little")
    Path("p.zip").write_bytes(data)
    assert "limit of 256 MiB" in pendula("check", "s.toml", status=2).stderr


def test_a_workbook_gives_the_same_as_its_numbers_in_text(pendula):
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE)
    plain = fit(pendula)
    book = openpyxl.Workbook()
    book.active.title = "Swing, run 1"
    book.active["A1"] = "Pendulum, measured on Monday"
    for column, header in ((2, "t (s)"), (3, "a (rad)"), (4, "note")):
        book.active.cell(3, column, header)
    for row, cells in enumerate(np.loadtxt("d.csv", delimiter=",", skiprows=1), 4):
        for column, value in enumerate(cells, 2):
            book.active.cell(row, column, value).number_format = "0.0"
    book.active["D9"] = 'a "bump", here'
    book.create_sheet("Empty")
    book.save("b.xlsx")
    use("b.xlsx", "time = 't'")
    assert fit(pendula) == plain

    book.active["C20"] = "oops"
    book.save("b.xlsx")
    said = pendula("check", "s.toml", status=2).stderr
    assert "b.xlsx (Swing, run 1):20:3" in said and "oops" in said
    Path("b.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    assert "save it as .xlsx" in pendula("check", "s.toml", status=2).stderr


LENGTHS = np.array([0.2, 0.35, 0.5, 0.7, 0.9, 1.2])


def period(length, gravity):
    """Of a swing of 20°."""
    return 4 * np.sqrt(length / gravity) * ellipk(np.sin(np.radians(10)) ** 2)


def timed(errors="y_error = 0.01", scatter=0.004, model="", lengths=LENGTHS):
    periods = noisy(period(lengths, 9.7), scatter).round(4)
    rows = "".join(f"{100 * a:g};{10 * b:.3f};0,1\n" for a, b in zip(lengths, periods, strict=True))
    Path("p.csv").write_text("Timed by hand\nL (cm);ten (s);dt (s)\n" + rows.replace(".", ","))
    Path("s.toml").write_text(f"""
        duration = 6
        video.size = [960, 540]
        [[pendulum]]
        lengths = [1]
        angles_deg = [20]
        visible = false
        sweep = {{ vary = "length1", range = [0.1, 1.3], count = 13 }}
        {model}
        [[plot]]
        kind = "sweep"
        [plot.measured]
        file = "p.csv"
        x = "L"
        y = "ten / 10"
        color = "#ff0000"
        {errors}""")
    return periods


@pytest.mark.parametrize(
    ("errors", "scatter", "is_scaled"),
    [("y_error = 'dt / 10'", 0.004, False), ("y_error = 0.01", 0.03, True), ("", 0.004, True)],
)
def test_g_from_timed_periods_agrees_with_the_elliptic_integral(
    pendula, errors, scatter, is_scaled
):
    periods = timed(errors, scatter)
    [true], [[variance]] = curve_fit(period, LENGTHS, periods, [9], [0.01] * 6, not is_scaled)
    found = fit(pendula, "gravity", "-o", "f.toml")["values"]["gravity"]
    assert found["value"] == pytest.approx(true, rel=1e-6)
    assert found["error"] == pytest.approx(np.sqrt(variance), rel=1e-3)
    written = tomllib.loads(Path("f.toml").read_text())["pendulum"][0]
    assert written["gravity"] == pytest.approx(true) and written["angles_deg"] == [20]


def test_errors_of_the_lengths_count_one_by_one_and_as_a_whole(pendula):
    periods = timed("x_error = 0.004", 0, "uncertainty = { lengths = [0.002] }")
    budget = fit(pendula, "gravity")["values"]["gravity"]["budget"]
    # Each point gives g to the share by which its length is known.
    weights = LENGTHS**2 / (LENGTHS**2).sum()
    assert budget["the fit"] == pytest.approx(9.7 * 0.004 / np.linalg.norm(LENGTHS), rel=0.01)
    assert budget["length1 ± 0.002 m"] == pytest.approx(
        9.7 * 0.002 * (weights / LENGTHS).sum(), rel=0.01
    )
    rows = pendula("plot", "s.toml", "-o", "-").stdout.splitlines()
    found = [row.split(",")[1:] for row in rows if row.startswith("measured,")]
    assert np.array(found, float) == pytest.approx(np.c_[LENGTHS, periods])


def test_an_error_bar_is_as_long_as_its_error(pendula):
    timed("y_error = 0.2", 0, lengths=LENGTHS[[0, -1]])
    pendula("frame", "s.toml", "--at", 1, "-o", "f.png")
    image = picture("f.png")
    red = (image[..., 0] > 150) & (image[..., 1] < 80)
    left, right = (np.nonzero(half.any(axis=1))[0] for half in np.hsplit(red, 2))
    pixels_per_second = (left.mean() - right.mean()) / np.ptp(period(LENGTHS, 9.7))
    assert np.ptp(left) == pytest.approx(0.4 * pixels_per_second, abs=3)


def test_points_that_cannot_be_fitted_name_the_cause(pendula):
    for errors, flags, status, cause in [
        ("", "", 2, "give --vary gravity"),
        ("", "--vary lengths", 2, "the points themselves vary"),
        ("where = 'L > 500'", "--vary gravity", 2, "is true for none of the 6 rows"),
        ("where = 'L < 40'", "--vary gravity", 2, "2 points are too few"),
        ("y_error = '-dt'", "--vary gravity", 2, "row 3, column 3"),
        ("", "--vary gravity --set plot.measured.y=dt", 1, "far from the points"),
    ]:
        timed(errors)
        assert cause in pendula("fit", "s.toml", *flags.split(), status=status).stderr, cause


def test_the_report_is_one_page_with_the_result_the_data_and_the_residuals(pendula):
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE, "uncertainty = { lengths = [0.001] }")
    Path("s.toml").rename("<b>$x$.toml")
    command = ["fit", "<b>$x$.toml", "--vary", "gravity,damping", "--json", "--report"]
    gravity = json.loads(pendula(*command, "r.pdf").stdout)["values"]["gravity"]
    text = subprocess.check_output(["pdftotext", "-layout", "r.pdf", "-"], text=True)
    assert text.count("\f") == 1 and "<b>$x$.toml" in text and str(Path.cwd()) not in text
    assert f"g = {gravity['value']:.3f} ± 0.012" in text and "length1 ± 0.001 m" in text

    subprocess.run(["pdftoppm", "-png", "-r", "120", "-singlefile", "r.pdf", "r"], check=True)
    page = picture("r.png")
    for stronger, weaker in ((2, 0), (0, 2)):
        inked = (page[..., stronger] - page[..., weaker] > 80).any(axis=1)
        assert inked[len(inked) // 3 : len(inked) // 2].any() and inked[-len(inked) // 3 :].any()
    assert "ends in .pdf" in pendula(*command, "r.docx", status=2).stderr


def test_a_header_can_be_named_without_its_unit(pendula):
    rates = noisy(swing()[1])
    columns = {"Time (s)": TIMES, "Gyroscope z (rad/s)": rates, "Gyroscope z2 (rad/s)": 0 * rates}
    write(columns, "velocities_rad = ['Gyroscope z']")
    assert_true(fit(pendula))
    # With columns of those names, it is still their difference.
    write(
        {"t": TIMES, "a": noisy(swing()[0]) + 1, "b": 1 + 0 * TIMES, "a - b (m)": TIMES},
        "angles_rad = ['a - b']",
    )
    assert_true(fit(pendula), theta1=0.2)


def test_rows_that_are_left_out_need_not_be_numbers(pendula):
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE)
    plain = fit(pendula)
    with open("d.csv", "a") as file:
        file.write("slope,0.3\n")
    assert 'write where = "row < 360"' in pendula("check", "s.toml", status=2).stderr
    with open("d.csv", "a") as file:
        file.write("mean,1,by,hand\n")
    use("d.csv", "where = 'row < 360'")
    assert fit(pendula) == plain


def test_a_rest_before_the_hand_hides_the_bob_is_left_out(pendula):
    times = np.r_[TIMES[:45], TIMES + 4]
    write({"t": times, "a": noisy(np.r_[np.zeros(45), swing()[0]], 3e-4)}, ANGLE)
    result = fit(pendula, "gravity,damping", "-o", "f.toml")
    assert_true(result, theta1=0.2)
    assert result["runs"] == 1
    assert tomllib.loads(Path("f.toml").read_text())["pendulum"][0]["measured"]["skip"] == 4


def test_a_g_that_is_not_the_earths_or_the_guess_is_doubted(pendula):
    write({"t": TIMES * 1.3, "a": noisy(swing()[0])}, ANGLE)
    [doubt] = fit(pendula)["warnings"]
    assert "g comes out as 5.8 m/s²" in doubt
    assert fit(pendula, "gravity,damping", "--set", "pendulum.model.gravity=5.9")["warnings"] == []


def test_a_video_in_place_of_a_scene_points_to_track(pendula):
    Path("v.mp4").write_bytes(bytes(99))
    assert "pendula track" in pendula("fit", "v.mp4", status=2).stderr

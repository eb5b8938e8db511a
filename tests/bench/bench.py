#!/usr/bin/env python3
"""Times Pendula beside Manim in one run. Keep the machine idle meanwhile.

    tests/bench/bench.py [videos] [again] [growth] [sizes] [serial] [scaling] [crowds]
                         [typed] [events] [looks] [starts] [maps] [course] [lab] [exact]
                         [tracking] [lessons] [goldens] [studio] [python] [page]

With no names, it runs them all. Manim is taken from MANIM or the PATH, and is otherwise installed
from conda-forge with micromamba, as heyoka is.
"""

import csv
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
PENDULA = os.environ.get("PENDULA", str(BUILD / "pendula"))
DOUBLE = HERE / "double.toml"
# As release 1.0 shipped them, so that their figures do not change with the gallery.
RELEASED = ROOT / "tests/released/scenes"


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def timed(*command: str | Path, first: bool = True) -> Run:
    """A first run finds no segments or results in the cache."""
    if first:
        shutil.rmtree(Path("pendula/segments"), ignore_errors=True)
        shutil.rmtree(Path("pendula/results"), ignore_errors=True)
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    seconds = time.perf_counter() - start
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median_of_three(*command: str | Path) -> Run:
    return sorted((timed(*command) for _ in range(3)), key=lambda run: run.seconds)[1]


def describe(run: Run) -> str:
    return f"{run.seconds:6.2f} s  {run.cpu_seconds:6.1f} s CPU  {run.peak_mb:4.0f} MB peak"


def megabytes(file: str | Path) -> str:
    return f"{Path(file).stat().st_size / 1e6:5.1f} MB file"


def manim_command(*flags: str) -> list[str]:
    program = os.environ.get("MANIM") or shutil.which("manim") or str(BUILD / "manim/bin/manim")
    if not Path(program).exists():
        prefix = BUILD / "manim"
        timed("micromamba", "create", "-yq", "-p", prefix, "-c", "conda-forge", "manim")
    script = shutil.copy(HERE / "manim_double.py", ".")
    return [program, *flags, "--disable_caching", "--progress_bar", "none", script]


def heyoka(*arguments: str) -> dict[str, Any]:
    python = BUILD / "heyoka/bin/python"
    if not python.exists():
        prefix = BUILD / "heyoka"
        timed("micromamba", "create", "-yq", "-p", prefix, "-c", "conda-forge", "heyoka.py")
    return dict(
        json.loads(subprocess.check_output([python, HERE / "heyoka_starts.py", *arguments]))
    )


@cache
def manim() -> Run:
    run = timed(*manim_command("-qh"))
    video = next(Path("media").rglob("DoublePendulum.mp4"))
    print(f"{'Manim':<22}{describe(run)}  {megabytes(video)}")
    return run


def report(name: str, run: Run, more: str = "") -> None:
    ratio = manim().seconds / run.seconds
    print(f"{name:<22}{describe(run)}  {ratio:5.1f} times Manim  {more}", flush=True)


def luma_psnr(video: str, frames: str) -> str:
    """The mean and least over the frames, against PNGs that FFmpeg converts to BT.709."""
    convert = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p"
    graph = f"[1]{convert}[drawn];[0][drawn]psnr=stats_file=psnr.log"
    inputs = ["-i", video, "-framerate", "60", "-i", frames]
    timed("ffmpeg", "-v", "error", *inputs, "-lavfi", graph, "-f", "null", "-")
    values = [float(x) for x in re.findall(r"psnr_y:(\S+)", Path("psnr.log").read_text())]
    return f"{statistics.mean(values):.1f} dB mean, {min(values):.1f} least"


def bob_colour_error(video: str) -> str:
    """How far the middles of the bobs are from their colours, four times a second."""
    timed(PENDULA, "simulate", DOUBLE, "--every", "0.25", "-o", "bobs.csv")
    side = 1080
    pick = f"select=not(mod(n\\,15)),crop={side}:{side}"
    command = ["ffmpeg", "-v", "error", "-i", video, "-vf", pick, "-fps_mode", "passthrough"]
    # A frame at a time, since every later child would inherit this process's peak of memory.
    timed(*command, "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "bobs.rgb")
    size = 3 * side * side
    errors = []
    for frame, row in enumerate(csv.DictReader(Path("bobs.csv").read_text().splitlines())):
        with Path("bobs.rgb").open("rb") as decoded:
            decoded.seek(frame * size)
            pixels = decoded.read(size)
        for bob, colour in (("1", (0x58, 0xC4, 0xDD)), ("2", (0x83, 0xC1, 0x67))):
            x, y = (
                round(540 + 135 * float(row["x" + bob])),
                round(540 - 135 * float(row["y" + bob])),
            )
            square = [3 * ((y + dy) * side + x + dx) for dy in range(-3, 3) for dx in range(-3, 3)]
            means = [
                statistics.fmean(pixels[at + channel] for at in square) for channel in range(3)
            ]
            errors.append(max(abs(mean - level) for mean, level in zip(means, colour, strict=True)))
    within = sum(error <= 4 for error in errors) / len(errors)
    mean, worst = statistics.fmean(errors), max(errors)
    return f"bob colours {mean:.1f} levels off, {worst:.1f} at most, {within:.1%} within 4"


def videos() -> None:
    manim()
    efforts = ("draft", "normal", "best")
    runs = [
        median_of_three(PENDULA, "render", DOUBLE, "--effort", effort, "-o", f"{effort}.mp4")
        for effort in efforts
    ]
    for name in ("double", "triple", "butterfly"):
        run = median_of_three(PENDULA, "render", RELEASED / f"{name}.toml", "-o", "v.mp4")
        report(f"released {name}", run, megabytes("v.mp4"))
    report("frame --at 60", median_of_three(PENDULA, "frame", DOUBLE, "--at", "60", "-o", "f.png"))
    timed(PENDULA, "render", DOUBLE, "-o", "frames/%05d.png")
    for effort, run in zip(efforts, runs, strict=True):
        video = f"{effort}.mp4"
        report(
            f"--effort {effort}", run, f"{megabytes(video)}  {luma_psnr(video, 'frames/%05d.png')}"
        )
        print(" " * 22 + bob_colour_error(video))


def compare(name: str, small: Run, large: Run) -> None:
    times, memory = large.seconds / small.seconds, large.peak_mb / small.peak_mb
    print(f"{name:<22}{describe(large)}  {times:.3g} times the time, {memory:.2f} the memory")


def again() -> None:
    """Each wait, as a share of the one that it is set against."""
    caption = "\n[[caption]]\ntext = 'One caption'\nfrom = 62\nto = 67\n"
    Path("long.toml").write_text(DOUBLE.read_text() + caption)
    render = [PENDULA, "render", "long.toml", "--set", "duration=180", "-o", "v.mp4"]
    whole = timed(*render)
    compare("one caption changed", whole, timed(*render, "--set=caption.text=Other", first=False))
    compare("nothing changed", whole, timed(*render, first=False))
    minute = [PENDULA, "render", str(DOUBLE), "-o", "v.mp4"]
    pause = "--set=playback=[{at=0,speed=0,sim_from=30}]"
    compare("a still minute", timed(*minute), timed(*minute, pause))
    for name in ("bifurcation", "poincare"):
        frame = [PENDULA, "frame", f"{ROOT}/scenes/{name}.toml", "--at", "1", "-o", "f.png"]
        compare(f"{name} again", timed(*frame), timed(*frame, first=False))
    sweep = [PENDULA, "render", str(HERE / "sweep.toml"), "--to=0.04", "-o", "v.mp4"]
    compare("sweep.toml again", timed(*sweep), timed(*sweep, first=False))
    for name, short, long in (("double", 60, 6000), ("butterfly", 60, 600), ("flip-map", 2, 20)):
        frame = [PENDULA, "frame", f"{RELEASED}/{name}.toml", "--at", "1", "-o", "f.png"]
        runs = [median_of_three(*frame, f"--set=duration={length}") for length in (short, long)]
        compare(f"frame of {long} s {name}", *runs)
        compare("  and again", runs[0], timed(*frame, f"--set=duration={long}", first=False))


def growth() -> None:
    """Work that must not grow as the square of a count."""
    head = "video = { size = [320, 180], fps = 15 }\n"
    pendulum = "pendulum = [{ lengths = [1, 1], angles_deg = [120, 150] }]\n"
    carried = "[[chapter]]\nduration = 2\ncarry_on = true\n" * 99
    Path("one.toml").write_text(f"{head}duration = 200\n{pendulum}")
    Path("many.toml").write_text(f"{head}[[chapter]]\nduration = 2\n{pendulum}{carried}")
    runs = [
        median_of_three(PENDULA, "render", f"{name}.toml", "-o", "v.mp4")
        for name in ("one", "many")
    ]
    compare("100 chapters carry on", *runs)
    kinds = ("angle", "length", "mass", "velocity", "acceleration")
    five = "".join(f"[[annotation]]\nkind = '{kind}'\n" for kind in kinds)
    runs = []
    for count in (4, 8):
        Path("a.toml").write_text(f"duration = 10\n{pendulum}{five * count}")
        runs.append(median_of_three(PENDULA, "frame", "a.toml", "--at=9", "-o", "f.png"))
    compare("40 annotations / 20", *runs)


def sizes() -> None:
    for name in ("fan", "pendulum-wave"):
        for kind, folder in (("released", RELEASED), ("shipped", ROOT / "scenes")):
            run = timed(PENDULA, "render", folder / f"{name}.toml", "-o", "v.mp4")
            print(f"{kind + ' ' + name:<22}{describe(run)}  {megabytes('v.mp4')}")
    clear = [PENDULA, "render", f"{RELEASED}/fan.toml", "-t", "--from=8", "--to=10"]
    qualities: dict[str, list[str]] = {"lossless": [], "quality 40": ["--set=video.quality=40"]}
    for name, flags in qualities.items():
        run = timed(*clear, *flags, "-o", "v.webm")
        print(f"{'WebM, ' + name:<22}{describe(run)}  {megabytes('v.webm')}")
    stretch = [PENDULA, "render", str(DOUBLE), "--from=28", "--to=32"]
    prores = median_of_three(*stretch, "-o", "v.mov")
    whole = ["-c:v", "prores_ks", "-profile:v", "4444", "-q:v", "4", "-f", "null", "-"]
    compare("ProRes / whole frames", timed("ffmpeg", "-v", "error", "-i", "v.mov", *whole), prores)
    print(f"{'':<22}{240 / prores.seconds:.0f} frames a second")


def serial() -> None:
    """A render that finds every segment does all but draw and encode, which the lanes share."""
    for file in (DOUBLE, HERE / "crowd.toml"):
        render = [PENDULA, "render", str(file), "--threads=1", "-o", "v.mp4"]
        whole = timed(*render)
        share = timed(*render, first=False).seconds / whole.seconds
        limit = 1 / (share + (1 - share) / 16)
        print(f"{file.name:<22}{share:.1%} is serial at most, which allows {limit:.1f} on 16 cores")


def scaling() -> None:
    for fade in ("never", "3"):
        flags = ["--set", f"pendulum.trail.fade={fade}", "-o", "v.mp4"]
        short, long = (
            timed(PENDULA, "render", DOUBLE, "--set", f"duration={duration}", *flags)
            for duration in (60, 600)
        )
        compare(f"600 s, fade {fade}", short, long)


def crowds() -> None:
    manim()
    subprocess.run([BUILD / "tests/kernel_bench"], check=True)
    run = median_of_three(PENDULA, "render", HERE / "crowd.toml", "-o", "v.mp4")
    report("crowd.toml", run, megabytes("v.mp4"))
    million = RELEASED / "million.toml"
    tenth, whole = (
        timed(PENDULA, "render", million, "--set", f"pendulum.ensemble.count={n}", "-o", "v.mp4")
        for n in (100_000, 1_000_000)
    )
    compare("million over 100,000", tenth, whole)
    report("released million", whole, megabytes("v.mp4"))
    run = timed(PENDULA, "render", RELEASED / "flip-map.toml", "-o", "v.mp4")
    report("released flip-map", run, megabytes("v.mp4"))


def typed() -> None:
    """Chains against the same pendulums, written from where their masses are."""
    subprocess.run([BUILD / "tests/kernel_bench"], check=True)
    for name, file, command in (
        ("a minute's motion", DOUBLE, ["simulate", "--every=1", "-o", "m.csv"]),
        ("its video", DOUBLE, ["render", "-o", "v.mp4"]),
        ("crowd.toml", HERE / "crowd.toml", ["render", "-o", "v.mp4"]),
    ):
        Path("t.toml").unlink(missing_ok=True)
        timed(PENDULA, "new", file, "--typed", "-o", "t.toml")
        runs = [median_of_three(PENDULA, *command, scene) for scene in (file, Path("t.toml"))]
        compare(f"typed, {name}", *runs)


def events() -> None:
    """A minute's motion with events against one without, and a map with dry friction."""
    simulate = [PENDULA, "simulate", "--every=1", "--set=duration=60", "-o", "m.csv"]
    smooth = median_of_three(*simulate, DOUBLE)
    for name in ("galileo", "clock", "cradle"):
        compare(
            f"{name}, a minute", smooth, median_of_three(*simulate, ROOT / f"scenes/{name}.toml")
        )
    grid = [PENDULA, "map", str(ROOT / "scenes/flip-map.toml"), "--at=2", "-o", "m.csv"]
    grid += ["--set=map.cells=[64,64]", "--set=map.kind=angles", "--set=physics.method=rk4"]
    dry = "--set=pendulum.dry_friction=[0.01,0.01]"
    compare("map with dry friction", median_of_three(*grid), median_of_three(*grid, dry))


def looks() -> None:
    """The minutes that people publish, and the sizes of their files."""
    manim()
    readme = (ROOT / "README.md").read_text().split("```toml")[1].split("```")[0]
    Path("neon.toml").write_text(readme.replace("duration = 20", "duration = 61"))
    for file in (
        DOUBLE,
        ROOT / "scenes/double.toml",
        ROOT / "scenes/triple.toml",
        Path("neon.toml"),
    ):
        run = median_of_three(PENDULA, "render", file, "-o", "v.mp4")
        report(str(Path(file.parent.name, file.stem)), run, megabytes("v.mp4"))
    stretch: list[str | Path] = [PENDULA, "render", "neon.toml", "--to=12", "-o"]
    timed(*stretch, "v.mp4")
    timed(*stretch, "neon/%05d.png")
    print(f"{'':<22}its first 12 s have {luma_psnr('v.mp4', 'neon/%05d.png')}")


def starts() -> None:
    """256² starts for ten seconds on one core, beside heyoka's batch mode."""
    chain = HERE / "starts.toml"
    timed(PENDULA, "new", chain, "--typed", "-o", "typed.toml")
    cases: dict[str, list[str | Path]] = {
        "rk4": [chain, "--set=physics.method=rk4"],
        "taylor": [chain],
        "typed-taylor": ["typed.toml"],
    }
    runs = [
        median_of_three(PENDULA, "map", *own, "--at=10", "--threads=1", "-o", f"{name}.csv")
        for name, own in cases.items()
    ]
    theirs = heyoka("starts", *(f"{name}.csv" for name in cases))
    print(f"{'heyoka':<22}{theirs['seconds']:6.2f} s  median error {theirs['errors'][0]:.2g} rad")
    for name, run, error in zip(cases, runs, theirs["errors"][1:], strict=True):
        ratio = theirs["seconds"] / run.seconds
        print(f"{name:<22}{describe(run)}  {ratio:.2f} times heyoka, median error {error:.2g} rad")


def maps() -> None:
    manim()
    for name in ("flip-map", "zoom"):
        run = timed(PENDULA, "render", ROOT / f"scenes/{name}.toml", "-o", "v.mp4")
        share = run.seconds / manim().seconds
        print(
            f"{'scenes/' + name:<22}{describe(run)}  {megabytes('v.mp4')}  {share:.2f} of Manim's"
        )


def course() -> None:
    run = median_of_three(PENDULA, "render", HERE / "bifurcation.toml", "-o", "v.mp4")
    report("bifurcation.toml", run)


def lab() -> None:
    """A million rows, and the shipped measurement fitted from uniform rods."""
    with Path("rows.csv").open("w") as rows:
        rows.write("t,a,b\n")
        for row in range(1_000_000):
            rows.write(f"{row / 1000:.18e},{math.cos(row / 300):.18e},{math.sin(row / 99):.18e}\n")
    measured = "duration = 2\n[[pendulum]]\nname = 'lab'\nlengths = [0.1727, 0.23]\nmeasured = "
    Path("m.toml").write_text(measured + "{ file = 'rows.csv', angles_rad = ['a - pi', 'b'] }")
    report("a million rows", median_of_three(PENDULA, "check", "m.toml"))
    data = f"file = '{ROOT}/scenes/lab/swing.csv', angles_rad = ['theta1 - pi', 'theta2 - pi']"
    guess = "like = 'lab'\nmasses = [0.0938, 0.1376]\nlinks = 'rod'"
    Path("m.toml").write_text(f"{measured}{{ {data} }}\n[[pendulum]]\n{guess}")
    flags = ["--vary", "centers,inertias,joint_damping", "-o", "f.toml"]
    report("fit", median_of_three(PENDULA, "fit", "m.toml", *flags))


def tracking() -> None:
    """A minute of 1080p30 against decoding it, three minutes against one, and the errors."""
    footage = ["/usr/bin/python3", "-B", str(HERE / "footage.py")]
    timed(*footage, "minute", "loop.mp4")
    for seconds in ("60", "180"):
        loop = ["-stream_loop", "-1", "-i", "loop.mp4", "-t", seconds, "-c", "copy"]
        timed("ffmpeg", "-v", "error", "-y", *loop, f"{seconds}.mp4")
    decoding = median_of_three("ffmpeg", "-v", "error", "-i", "60.mp4", "-f", "null", "-")
    minute = median_of_three(PENDULA, "track", "60.mp4", "-o", "t.csv")
    compare("tracking / decoding", decoding, minute)
    compare("three minutes / one", minute, timed(PENDULA, "track", "180.mp4", "-o", "t.csv"))
    subprocess.run([*footage, "errors", PENDULA], check=True)


def exact() -> None:
    for name in ("double", "triple"):
        flags = ["--set", "physics.method=exact", "--every", "0.1", "-o", "m.csv"]
        run = timed(PENDULA, "simulate", ROOT / f"scenes/{name}.toml", *flags)
        ours, truth = (
            list(csv.DictReader(file.read_text().splitlines()))
            for file in (Path("m.csv"), ROOT / f"tests/physics/reference/{name}.csv")
        )
        error = max(
            abs(float(row[key]) - float(true[key]))
            for row, true in zip(ours, truth, strict=True)
            for key in true
            if key.startswith("theta")
        )
        print(f"{'exact ' + name:<22}{describe(run)}  largest error {error:.1e} rad")
        if error > 1e-6:
            sys.exit("the exact motion is wrong")
    for bits in ("128", "256"):
        printed = subprocess.check_output([BUILD / "tests/kernel_bench", bits])
        seconds, angle = map(float, printed.split())
        theirs = heyoka("exact", bits)
        ratio = theirs["seconds"] / seconds
        print(f"{f'10 s at {bits} bits':<22}{seconds:6.2f} s  {ratio:.1f} times heyoka")
        if abs(angle - theirs["angle"]) > 1e-9:
            sys.exit("heyoka finds another motion")


def lessons() -> None:
    """Thirty chapters of three seconds, against the same scenes apart."""
    names = ("double", "triple", "butterfly", "phase-space", "crowd", "calm-and-chaos") * 5
    files = [RELEASED / f"{name}.toml" for name in names]
    chapter = "[[chapter]]\nscene = '{}'\nduration = 3\nhold = 0\n"
    Path("l.toml").write_text("".join(chapter.format(file) for file in files))
    flags = ["--set", "duration=3", "--set", "hold=0", "-o", "v.mp4"]
    runs = [timed(PENDULA, "render", file, *flags) for file in files]
    apart = Run(sum(run.seconds for run in runs), 0, max(run.peak_mb for run in runs))
    compare("30 chapters", apart, timed(PENDULA, "render", "l.toml", "--no-cache", "-o", "v.mp4"))
    run = timed(PENDULA, "render", ROOT / "scenes/lesson.toml", "-o", "v.mp4")
    print(f"{'scenes/lesson':<22}{describe(run)}  {megabytes('v.mp4')}")


def goldens() -> None:
    """The shipped scenes, less those with a crowd or map, tested and rendered."""
    heavy = ("crowd", "million", "flip-map", "lesson", "zoom", "map-of-pendulums")
    files = [file for file in ROOT.glob("scenes/*.toml") if file.stem not in heavy]
    timed(PENDULA, "golden", "update", *files, "--dir", "goldens")
    test = median_of_three(PENDULA, "golden", "test", *files, "--dir", "goldens")
    compare("golden test / render", timed(PENDULA, "render", *files), test)


def studio() -> None:
    """Each wait for a picture in the browser, beside Manim's quickest look at the same scene."""
    look = median_of_three(*manim_command("-ql", "-s"))
    print(f"{'manim -ql -s':<22}{describe(look)}")
    command = ["/usr/bin/python3", HERE / "studio_waits.py", PENDULA, shutil.copy(DOUBLE, ".")]
    for name, (median, longest) in json.loads(subprocess.check_output(command)).items():
        waits = f"{1000 * median:6.0f} ms, {1000 * longest:.0f} at most"
        print(f"{'studio, ' + name:<22}{waits}  1/{look.seconds / median:.1f} of Manim's")


def page() -> None:
    """Nine versions of 20 s at 720p, beside a render of one of them."""
    choices = (
        'choice=[{key="physics.gravity", values=[3.7, 9.81, 24.8]},'
        ' {key="pendulum.masses", values=[[1, 1], [3, 1], [1, 3]]}]'
    )
    scene = [str(ROOT / "scenes/double.toml"), "-q", "m", "--no-cache"]
    for setting in ("duration=20", "hold=0", choices):
        scene += ["--set", setting]
    for look in ("none", "neon", "chalkboard"):
        one = timed(PENDULA, "render", *scene, "--set", f"look={look}", "-o", "one.mp4")
        nine = timed(PENDULA, "page", *scene, "--set", f"look={look}", "-o", "nine.html")
        times = f"{nine.seconds / one.seconds:.1f} times a render"
        print(f"{'page, ' + look:<22}{describe(nine)}  {megabytes('nine.html')}  {times}")
    os.environ["PATH"] += f":{BUILD}/geckodriver/bin"
    command = ["/usr/bin/python3", str(HERE / "page_waits.py"), "nine.html"]
    for name, (median, longest) in json.loads(subprocess.check_output(command)).items():
        print(f"{name:<28}{1000 * median:6.0f} ms, {1000 * longest:.0f} at most")


def python() -> None:
    """The module beside SciPy."""
    subprocess.run([ROOT / "run", "python", HERE / "sampling.py"], check=True)


def main() -> None:
    speeds = (videos, again, growth, sizes, serial, scaling, crowds, typed, events, looks)
    others = (starts, maps, course, lab, tracking, exact, lessons, goldens, studio, python)
    parts = {part.__name__: part for part in (*speeds, *others, page)}
    names = sys.argv[1:] or list(parts)
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[attr-defined]
    # Asked only to list the tests, this installs and builds.
    timed(ROOT / "run", "test", "--show-only")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = folder
        for name in names:
            parts[name]()


if __name__ == "__main__":
    main()

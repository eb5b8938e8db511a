"""Formulas and font files, where the user's environment and files come into it."""

import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

SECRET = "hunter2"


def picture(pendula, *settings, **options):
    flags = [word for setting in settings for word in ("--set", setting)]
    pendula("frame", "s.toml", *flags, "--at", 0, "-o", "f.png", **options)
    return Path("f.png").read_bytes()


def add_caption(scene, tex, more=""):
    scene.write_text(f"{scene.read_text()}\n[[caption]]\ntex = '''{tex}'''\n{more}\n")


def found(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


@pytest.fixture
def home():
    """The environment of a user whose files TeX would find in every way that it knows."""
    folder = Path("home").resolve()
    for notes in (folder / "notes.tex", folder / "texmf/tex/latex/notes.tex"):
        notes.parent.mkdir(parents=True, exist_ok=True)
        notes.write_text(f"\\{SECRET}\n")
    shutil.copy(found("kpsewhich", "cmr10.tfm"), folder / "mine.tfm")
    names = ["HOME", "NOTES", "TEXMFOUTPUT", "XDG_CACHE_HOME"]
    return (
        os.environ
        | dict.fromkeys(names, str(folder))
        | {"TEXINPUTS": f"{folder}:", "TEXMFHOME": f"{folder}/texmf", "openin_any_latex": "a"}
    )


@pytest.mark.parametrize("name", ["~/notes.tex", "$NOTES/notes.tex", "notes", "{home}/notes.tex"])
def test_the_users_files_are_not_found(pendula, scene, home, name):
    add_caption(scene, "$x$ \\input{\\detokenize{" + name.format(home=home["HOME"]) + "}}")
    message = pendula("check", "s.toml", status=2, env=home).stderr
    assert "not found" in message or "only the TeX installation" in message
    assert SECRET[:-1] not in message


@pytest.mark.parametrize(
    "tex",
    [
        r"\input{FOLDER/notes.tex}",
        r"\openin3=FOLDER/notes.tex \read3 to\x \errmessage{\meaning\x}",
        r"\pdffiledump length 8 {FOLDER/notes.tex}",
        r"\pdffilesize{FOLDER/notes.tex}",
        r"\pdfmdfivesum file {FOLDER/notes.tex}",
        r"\font\x=FOLDER/mine \x a",
    ],
)
def test_a_file_that_tex_itself_lets_through_is_refused(pendula, scene, home, tex):
    # Kpathsea's own variables expand only after it has checked the name.
    route = os.path.relpath(home["HOME"], found("kpsewhich", "-var-value=SELFAUTOPARENT"))
    folder = rf"\string$SELFAUTOPARENT/{route}"
    Path("probe.tex").write_text(rf"\openin3={folder}/notes.tex \stop")
    subprocess.run(
        ["latex", "-interaction=batchmode", "-recorder", "probe.tex"],
        env=os.environ | {"openin_any": "p"},
        capture_output=True,
        check=False,
    )
    if "notes.tex" not in Path("probe.fls").read_text():
        pytest.skip("this TeX refuses the file itself, or has no variable that leads to it")
    add_caption(scene, "$x$ " + tex.replace("FOLDER", folder))
    message = pendula("check", "s.toml", status=2, env=home).stderr
    assert "may read only the TeX installation" in message
    assert SECRET[:-1] not in message


def test_a_wrapped_sentence_runs_latex_once_and_is_then_cached(pendula, scene):
    Path("bin").mkdir()
    Path("bin/latex").write_text(
        f'#!/bin/sh\necho run >> "{Path.cwd()}/runs"\nexec "{shutil.which("latex")}" "$@"\n'
    )
    Path("bin/latex").chmod(0o755)
    path = f"{Path.cwd()}/bin:{os.environ['PATH']}"
    counted = os.environ | {"PATH": path, "XDG_CACHE_HOME": os.getcwd()}
    add_caption(scene, "The angle $x$ is small. " * 8)
    assert picture(pendula, env=counted) == picture(pendula, env=counted)
    assert Path("runs").read_text() == "run\n"


def test_subtitles_are_readable_or_the_captions_own(pendula, scene):
    add_caption(scene, r"\ddot\theta = -\frac{g}{L} \sin\theta", "to = 0.5")
    add_caption(scene, "x", 'from = 0.5\nto = 1\nsubtitle = "Its position"')
    add_caption(scene, "y", 'from = 1\nsubtitle = ""')
    pendula("render", "s.toml", "--srt", "c.srt")
    assert Path("c.srt").read_text() == (
        "1\n00:00:00,000 --> 00:00:00,500\nθ̈ = −g/L sin θ\n\n"
        "2\n00:00:00,500 --> 00:00:01,000\nIts position\n\n"
    )


def font_bytes(family):
    return Path(found("fc-match", "-f", "%{file}", family)).read_bytes()


def tables_of(font):
    """Each table's tag, checksum, offset and length."""
    count = struct.unpack_from(">H", font, 4)[0]
    return [struct.unpack_from(">4sIII", font, 12 + 16 * i) for i in range(count)]


def filled(font, tag, byte, skip=0):
    start, length = next(table[2:] for table in tables_of(font) if table[0] == tag)
    return font[: start + skip] + byte * (length - skip) + font[start + length :]


def as_woff(font):
    tables = tables_of(font)
    start = 44 + 20 * len(tables)
    directory = data = b""
    for tag, checksum, offset, length in tables:
        directory += struct.pack(">4s4I", tag, start + len(data), length, length, checksum)
        data += font[offset : offset + length] + bytes(-length % 4)
    sizes = start + len(data), len(tables), 12 + 16 * len(tables) + len(data)
    return b"wOFF" + font[:4] + struct.pack(">IH2xI24x", *sizes) + directory + data


FAULTY_FONTS = {
    "woff": (lambda: as_woff(font_bytes("Noto Serif")), "WOFF"),
    "type-1": (lambda: Path(found("kpsewhich", "cmr10.pfb")).read_bytes(), "Type 1"),
    "cut-short": (lambda: font_bytes("Noto Serif")[:-2000], "cut short"),
    "no-characters": (lambda: filled(font_bytes("Noto Serif"), b"cmap", b"\0"), "damaged"),
    "blank": (lambda: filled(font_bytes("Noto Serif"), b"glyf", b"\0"), "no outline for T"),
    "garbled": (lambda: filled(font_bytes("Noto Serif"), b"glyf", b"\x7f"), "damaged"),
    "garbled-cff": (lambda: filled(font_bytes("LM Roman 10"), b"CFF ", b"\0", 9000), "damaged"),
    "no-widths": (lambda: filled(font_bytes("Noto Serif"), b"hmtx", b"\0"), "damaged"),
    "empty": (lambda: b"", "not a TrueType"),
}


@pytest.mark.parametrize("kind", FAULTY_FONTS)
def test_a_font_file_that_cannot_be_used_is_refused(pendula, kind):
    make, fault = FAULTY_FONTS[kind]
    Path("mine.ttf").write_bytes(make())
    message = pendula("check", "s.toml", "--set", "font.file=mine.ttf", status=2).stderr
    assert "'font.file'" in message
    assert fault in message


@pytest.mark.parametrize("family", ["Noto Serif", "LM Sans 10"])
def test_a_sound_font_file_is_used(pendula, family):
    Path("mine.ttf").write_bytes(font_bytes(family))
    own = picture(pendula, "font.file=mine.ttf")
    assert own == picture(pendula, f"font.family={family}")
    assert own != picture(pendula)

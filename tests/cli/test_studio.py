"""The studio's server. tests/system has its page."""

import json
import os
import random
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT
from PIL import Image

LESSON = """\
video = { size = [320, 180], fps = 30 }

[[chapter]]
duration = 1
title.text = "A card"

[[chapter]]
scene = "s.toml"
crossfade = 0.5
caption = [{ text = "Words", from = 1 }]
"""


def own_files():
    return sorted(str(file) for file in Path().rglob("*") if file.parts[0] != ".state")


def test_only_its_own_page_is_answered(studio):
    one = studio("s.toml", "--port", "0")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", one.address.geturl())
    assert one.address.query != studio("s.toml").address.query
    listening = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    hosts = {row[1][:8] for row in listening if row[1].endswith(f":{one.address.port:04X}")}
    assert hosts == {"0100007F"}

    status, headers, page = one.send("")
    assert status == 200
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"
    assert b"//" not in page
    for name, body in (("", None), ("main.js", None), ("video", None), ("state", "{}")):
        for query in ("", "token=", one.address.query[:-1], one.address.query + "0"):
            assert one.send(name, body, query=query)[0] == 403
        for header in ({"Host": "example.test"}, {"Origin": "null"}, {"Origin": "http://a.test"}):
            assert one.send(name, body, header)[0] == 403
    assert one.send("state", "{}", {"Origin": f"http://{one.address.netloc}"})[0] == 200
    for name in ("s.toml", "../s.toml", "%2e%2e/s.toml", str(Path("s.toml").resolve()), "a" * 7000):
        assert one.send(name)[0] == 404


def test_bad_requests_get_errors_and_change_nothing(studio):
    one = studio("s.toml")
    text = one.file()["text"]
    for body in ("", "{", "[]", b'"\xff"', "[" * 100_000, '{"scene": 1, "file": "x"}'):
        for name in ("text", "edit", "frame", "findings", "render", "sound", "start", "still"):
            assert one.send(name, body)[0] in (400, 411, 422)
    assert one.send("text", "", {"Content-Length": str(10**12)})[0] == 413
    assert one.send("text", "", {"Transfer-Encoding": "chunked"})[0] == 411
    assert one.send("text", "{}", {"Content-Encoding": "gzip"})[0] == 411
    assert "1 MiB" in one.change("text", text="#" * (2**20 + 1), status=422)["message"]
    with socket.create_connection((one.address.hostname, one.address.port)) as connection:
        connection.sendall(b"\0\xff nonsense\r\n\r\n")
        assert b" 400 " in connection.recv(100)

    chance = random.Random(18)
    steps = [
        "pendulum",
        "#1",
        "0",
        "name",
        "lengths",
        "title",
        "text",
        "",
        "map",
        "chapter",
        "duration",
    ]
    actions = ["set", "number", "append", "remove", "add", "links", "drag", "start on map"]
    actions += ["add chapter", "duplicate", "twin", "move chapter", "move to chapter", "pin layout"]
    values = [0, -1, 1e300, "x", [], [[1]], None, {}, True, 2**64]
    for _ in range(300):
        edit = {key: chance.choice(values) for key in ("value", "bob", "x", "y", "another")}
        edit |= {"do": chance.choice(actions), "path": chance.choices(steps, k=chance.randrange(4))}
        edit |= {"decimals": 2, "entries": {}}
        edit["within"] = {"file": chance.choice([0, 9]), "path": chance.choice([[], ["x", "#1"]])}
        # The last cannot be done, so neither is the first.
        edits = [edit, {"do": "nothing", "path": []}]
        request = json.dumps({"scene": 1, "file": 0, "version": 0, "edits": edits})
        assert one.send("edit", request)[0] in (400, 422)
    one.ask("state")
    assert one.file()["text"] == text
    assert own_files() == ["s.toml"]


def test_what_cannot_be_served_is_refused_at_once(studio, pendula):
    port = studio("s.toml").address.port
    taken = pendula("studio", "s.toml", "--no-open", "--port", port, status=1)
    assert f"port {port} is in use" in taken.stderr
    assert "cannot read the scene" in pendula("studio", "absent.toml", status=2).stderr
    Path("latin.toml").write_bytes(b"# caf\xe9\n")
    assert "UTF-8" in pendula("studio", "latin.toml", status=2).stderr


def test_a_paused_frame_is_the_videos_in_any_order(studio, pendula):
    Path("l.toml").write_text(LESSON)
    one = studio("l.toml")
    one.set("title.text", "Unsaved", file=1)
    for frame in (100, 36, 35, 3, 70):
        assert not one.draw(frame)["simplified"]
        flags = ["--set", "chapter.2.title.text=Unsaved", "--at", frame / 30]
        pendula("frame", "l.toml", *flags, "-o", "f.png")
        assert one.picture.tobytes() == Image.open("f.png").convert("RGBA").tobytes()
    assert one.send("still", '{"frame": 70, "format": "png"}')[2] == Path("f.png").read_bytes()

    things = {thing["id"]: thing for thing in one.state["workspace"]["lesson"]["things"]}
    assert (things["1 title 1"]["file"], things["1 title 1"]["path"]) == (1, ["title"])
    assert things["1 caption 1"]["path"] == one.path("chapter.1.caption.0")
    x, y = one.draw(30 + 15)["pendulums"][0]["points"][2]
    assert one.picture.getpixel((int(x * 320), int(y * 180)))[:3] == (0x83, 0xC1, 0x67)


def test_a_broken_text_is_located_and_keeps_the_last_picture(studio):
    one = studio("s.toml")
    before = one.draw(10)["revision"]
    broken = one.change("text", text=one.file()["text"].replace("[1, 1]", "[1, -1]"))["workspace"]
    assert [problem["span"] for problem in broken["problems"]] == [[20, 15, 20, 17]]
    assert one.draw(20)["revision"] == before
    assert "has an error" in one.ask("still", frame=0, format="png", status=422)["message"]
    assert not one.set("pendulum.0.lengths.1", 2)["workspace"]["broken"]
    assert "positive" in one.set("duration", -1, careful=True, status=422)["message"]


def test_saving_keeps_the_files_form_and_nothing_is_written_before(studio, scene):
    real = Path("ma scène.toml")
    original = b"\xef\xbb\xbf" + scene.read_bytes().replace(b"\n", b"\r\n")
    real.write_bytes(original)
    real.chmod(0o640)
    Path("link.toml").symlink_to(real)
    one = studio("link.toml")
    one.set("title.text", 'É "</script>"')
    assert real.read_bytes() == original
    with real.open("rb") as held:
        one.change("save")
        assert held.read() == original
    assert real.read_bytes() == original.replace(b'"Test"', "'É \"</script>\"'".encode())
    assert (real.stat().st_mode & 0o777, Path("link.toml").is_symlink()) == (0o640, True)
    assert not one.file()["unsaved"]
    assert not list(Path(".state").rglob("*.json"))


def test_a_request_reaches_the_table_that_it_names_or_none(studio):
    card = "[[chapter]]\nduration = 1\n"
    Path("l.toml").write_text(3 * (card + "title.text = 'Twin'\n"))
    one = studio("l.toml")
    first, _, last = (one.path(f"chapter.{i}") for i in range(3))
    one.change("edit", edits=[{"do": "remove", "path": first}])
    for path in (first, ["chapter", "0"]):
        refusal = one.change("edit", edits=[{"do": "remove", "path": path}], status=422)
        assert "no longer in the scene" in refusal["message"]

    one.set("chapter.0.duration", 2)
    one.change("text", text=card + "title.text = 'Typed'\n" + one.file()["text"])
    one.change("edit", edits=[{"do": "set", "path": [*last, "duration"], "value": 3}])
    assert [chapter["duration"] for chapter in one.file()["values"]["chapter"]] == [1, 2, 3]


def test_a_pendulum_joins_those_that_are_carried_on(studio):
    Path("l.toml").write_text(
        "[[chapter]]\nduration = 1\npendulum = [{ lengths = [1], angles_deg = [9] }]\n"
        "[[chapter]]\nduration = 1\ncarry_on = true\n"
    )
    one = studio("l.toml")
    for chapter in (one.path("chapter.1"), one.path("chapter.0")):
        add = {"do": "add", "path": [*chapter, "pendulum"], "entries": {}}
        one.change("edit", edits=[{**add, "within": {"file": 0, "path": chapter}}], careful=True)
    things = one.state["workspace"]["lesson"]["things"]
    assert [
        (thing["chapter"], thing["pendulum"]["name"], thing["pendulum"]["bobs"])
        for thing in things
        if "pendulum" in thing
    ] == [(0, "1", 1), (0, "3", 2), (1, "1", 1), (1, "3", 2), (1, "2", 2)]


def test_a_file_that_the_scene_reads_is_watched(studio, scene):
    scene.write_text(scene.read_text() + "[[image]]\nfile = 'i.png'\nplace = [0, 0, 0.2, 0.2]\n")
    one = studio("s.toml")
    assert one.state["workspace"]["broken"]
    for colour in ((255, 0, 0, 255), (0, 0, 255, 255)):
        Image.new("RGBA", (8, 8), colour).save("new.png")
        os.replace("new.png", "i.png")
        one.wait()
        one.draw(0)
        assert one.picture.getpixel((32, 18)) == colour


def test_a_template_is_written_only_when_it_is_saved(studio):
    one = studio()
    names = [entry["name"] for entry in one.ask("gallery")["templates"]]
    groups = json.loads((ROOT / "src/studio/page/groups.json").read_text())
    assert sorted(name for group in groups for name in group["names"]) == names
    assert {one.send(f"{name}.webp")[0] for name in names} == {200}
    one.ask("start", template="single")
    one.set("duration", 3)
    one.stop()
    assert own_files() == ["s.toml"]

    one = studio()
    assert one.ask("gallery")["scenes"] == [
        {"name": "single.toml", "unsaved": True},
        {"name": "s.toml", "unsaved": False},
    ]
    Path("outside.toml").symlink_to(ROOT / "scenes/double.toml")
    for name in ("outside.toml", str(ROOT / "scenes/double.toml")):
        one.ask("resume", name=name, status=422)
    Path("outside.toml").unlink()
    one.ask("resume", name="single.toml")
    for name in ("s", "../out.toml", "/out.toml", ".hidden", ""):
        one.change("save", name=name, status=422)
    one.change("save", name="mon pendule")
    assert own_files() == ["mon pendule.toml", "s.toml"]
    assert "duration = 3\n" in Path("mon pendule.toml").read_text()


def test_a_newer_request_cancels_an_older_one_on_another_thread(studio, scene):
    crowd = "[pendulum.ensemble]\ncount = 500000\nspread_deg = [0, 1]\n"
    scene.write_text(scene.read_text().replace("duration = 2", "duration = 600") + crowd)
    one = studio("s.toml")
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(one.draw, 17_000)
        while "crowd" not in one.ask("progress")["picture"][0]:
            assert not endless.done()
        assert one.draw(3, "coarse")["simplified"]
        assert endless.result() is None


def test_findings_are_those_of_check(studio, pendula):
    Path("b.toml").write_text(
        (ROOT / "scenes/butterfly.toml").read_text().replace("0.0001 ", "0.002 ")
    )
    one = studio("b.toml")
    found = one.ask("findings", revision=one.state["workspace"]["revision"], chapter=0)
    checked = json.loads(pendula("check", "--json", "b.toml").stdout)
    assert [one["time"] for one in found["partings"]] == [checked["partings"][0]["time"]]
    assert [one["time"] for one in found["horizons"]] == pytest.approx(
        [one["true_until"] for one in checked["pendulums"]]
    )
    (late,) = [it for it in one.state["workspace"]["lesson"]["things"] if it["id"] == "0 caption 3"]
    assert late["bar"]["origin"] == pytest.approx(checked["partings"][0]["time"])


def test_the_sound_is_the_mix(studio, scene):
    tone = ["-f", "lavfi", "-i", "sine=440:d=1:r=48000", "-ac", "2"]
    subprocess.run(["ffmpeg", "-v", "error", *tone, "a.wav"], check=True)
    scene.write_text(scene.read_text() + "[[audio]]\nfile = 'a.wav'\nat = 1.25\n")
    one = studio("s.toml")
    second, first, third = (one.send("sound", json.dumps({"piece": n}))[2] for n in (1, 0, 2))
    heard = np.flatnonzero(np.frombuffer(first + second, "<i2")[::2]) / 48_000
    assert (heard[0], heard[-1], third) == (
        pytest.approx(1.25, abs=1e-3),
        pytest.approx(2.25, abs=1e-3),
        b"",
    )


def test_a_render_on_its_own_thread_is_the_commands_and_can_be_cancelled(studio, pendula):
    def finish():
        while not (render := one.ask("progress")["render"])["finished"]:
            time.sleep(0.02)
        return render

    one = studio("s.toml")
    options = {"format": "mp4", "effort": "normal", "transparent": False}
    first = one.ask("render", **options)["render"]["id"]
    assert finish()["video"]["file"] == "output/s.mp4"
    pendula("render", "s.toml", "-o", "v.mp4")
    video = Path("v.mp4").read_bytes()
    assert one.send("video")[2] == video
    assert one.send("video", headers={"Range": "bytes=10-19"})[::2] == (206, video[10:20])

    one.set("duration", 3000)
    # A glow is spread across the threads.
    one.set("look", "neon")
    one.ask("render", **options)
    assert "still running" in one.ask("render", **options, status=422)["message"]
    one.ask("cancel", render=first)
    # The render is far from its end, and the picture must not wait for that.
    while (render := one.ask("progress")["render"])["progress"][0] != "rendering":
        assert not render["finished"]
    assert one.draw(45)
    assert not one.ask("progress")["render"]["finished"]
    one.ask("cancel", render=render["id"])
    assert (finish()["video"], finish()["problems"]) == (None, [])
    assert own_files() == ["output", "output/s.mp4", "s.toml", "v.mp4"]
    assert Path("output/s.mp4").read_bytes() == video


@pytest.mark.long
def test_memory_stays_level_over_a_thousand_edits(studio):
    one = studio("s.toml")
    one.set("duration", 10)
    sizes = []
    for edit in range(1000):
        path, value = (
            ("title.text", f"Take {edit}") if edit % 2 else ("pendulum.0.angles_deg.0", edit / 9)
        )
        one.set(path, value)
        one.draw(200, "moving")
        sizes.append(int(Path(f"/proc/{one.server.pid}/statm").read_text().split()[1]))
    assert max(sizes[900:]) < 1.1 * max(sizes[100:200])

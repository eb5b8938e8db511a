"""No text is lost between the studio, its drafts, other studios and the disk."""

import json
import os
import shutil
from pathlib import Path

import pytest
from conftest import ROOT

DRAFTS = Path(".state/pendula/drafts")


def duration(one):
    return one.file()["values"]["duration"]


def test_unsaved_work_survives_and_neither_side_of_a_quarrel_is_lost(studio, scene):
    original = scene.read_text()
    one = studio("s.toml")
    scene.write_text(original + "# outside\n")
    assert one.wait()["files"][0]["text"].endswith("# outside\n")
    one.set("duration", 3)
    mine = one.file()["text"]
    one.server.kill()
    one.server.wait()

    scene.write_text(original + "# while it was down\n")
    one = studio("s.toml")
    assert (one.file()["text"], one.file()["rival"]) == (mine, scene.read_text())
    assert "changed elsewhere" in one.change("save", status=422)["message"]
    one.change("settle", rival="# not what it was asked about", takeRival=True, status=422)
    assert one.settle(take_rival=False).read_text() == scene.read_text()

    # A second window, which has not seen the last edit.
    one.change("text", text=original, version=-1)
    assert one.file()["rival"] == mine
    assert one.settle(take_rival=True).read_text() == original
    scene.unlink()
    assert "gone from the disk" in one.warnings()[0]
    one.change("save")
    assert scene.read_text() == mine


def test_two_studios_on_one_scene_each_keep_their_draft(studio):
    first, second = studio("s.toml"), studio("s.toml")
    first.set("duration", 3)
    second.set("duration", 4)
    third = studio("s.toml")
    assert duration(third) == 2
    assert "another studio has unsaved edits" in third.warnings()[0]
    third.set("duration", 5)
    third.change("revert", versions=[third.file()["version"]])
    texts = {first.file()["text"], second.file()["text"]}
    for one in (first, second, third):
        one.stop()

    # Both outlast a studio that has only looked at them.
    studio("s.toml").stop()
    one = studio("s.toml")
    assert {one.file()["text"], one.file()["rival"]} == texts
    assert {one.settle(take_rival=True).read_text(), one.file()["text"]} == texts
    one.change("save")
    assert not list(DRAFTS.glob("*.json"))


def test_a_save_in_one_studio_leaves_the_draft_of_another(studio, scene):
    first, second = studio("s.toml"), studio("s.toml")
    first.set("duration", 3)
    second.set("duration", 4)
    second.change("save")
    first.stop()
    one = studio("s.toml")
    assert (duration(one), one.file()["rival"]) == (3, scene.read_text())


def test_a_new_scene_belongs_to_the_studio_that_is_editing_it(studio):
    first, second = studio(), studio()
    first.ask("start", template="single")
    first.set("duration", 3)
    assert second.ask("gallery")["scenes"] == [{"name": "s.toml", "unsaved": False}]
    second.ask("start", template="single")
    assert second.file()["name"] == "single-2.toml"
    second.change("save", name="single", status=422)


@pytest.mark.parametrize("other", [b"# caf\xe9\n", b"#" * (2**20 + 1)], ids=["latin", "long"])
def test_what_cannot_be_read_is_replaced_only_by_choice(studio, scene, other):
    one = studio("s.toml")
    one.set("duration", 3)
    scene.write_bytes(b"\xff")
    earlier = one.wait()["files"][0]["unreadable"]["id"]
    scene.write_bytes(other)
    for replace in ([], [earlier]):
        assert "changed elsewhere" in one.change("save", replace=replace, status=422)["message"]
    assert scene.read_bytes() == other
    assert "cannot be read" in one.warnings()[0]
    (copy,) = one.change("save", replace=[one.file()["unreadable"]["id"]])["setAside"]
    assert (Path(copy).read_bytes(), scene.read_text()) == (other, one.file()["text"])


def test_save_sees_a_change_that_keeps_the_time_and_size_and_then_writes_no_file(studio, scene):
    lesson = "[[chapter]]\nscene = 's.toml'\n"
    Path("l.toml").write_text(lesson)
    one = studio("l.toml")
    one.set("chapter.0.hold", 1)
    one.set("duration", 3, file=1)
    before, other = scene.stat(), scene.read_text().replace("Test", "Best")
    scene.write_text(other)
    os.utime(scene, ns=(before.st_atime_ns, before.st_mtime_ns))
    one.change("save", status=422)
    assert (Path("l.toml").read_text(), scene.read_text()) == (lesson, other)


def test_without_a_state_folder_work_can_still_be_chosen_resumed_and_saved(studio, scene):
    Path(".state").write_text("")
    one = studio("s.toml")
    one.set("duration", 3)
    assert one.file()["atRisk"]
    one.ask("start", template="single")
    one.ask("resume", name="s.toml")
    assert duration(one) == 3

    for other in ("# first\n", "# and second\n"):
        scene.write_text(other)
        assert one.ask("state")["workspace"]["files"][0]["rival"] == other
    copy = one.settle(take_rival=False)
    assert (copy.read_text(), copy.parent, copy.suffix) == (other, Path(), ".bak")
    one.change("save")
    assert (scene.read_text(), one.file()["atRisk"]) == (one.file()["text"], False)


def test_the_drafts_of_release_1_0_open_whole(studio):
    released = ROOT / "tests/released/drafts"
    shutil.copytree(released, DRAFTS)
    new, edited = (json.loads(file.read_text()) for file in sorted(released.iterdir()))
    # The second time, they are as the first has stored them.
    for _ in range(2):
        one = studio("/srv/pendula-example/single.toml")
        assert (one.file()["text"], one.file()["isNew"]) == (new["text"], True)
        one.stop()
        one = studio("/srv/pendula-example/swing.toml")
        assert (one.file()["text"], one.file()["rival"]) == (edited["text"], edited["rival"])
        assert (duration(one), one.state["workspace"]["broken"]) == (3, False)
        one.stop()
    one = studio("/srv/pendula-example/swing.toml")
    one.change("revert", versions=[one.file()["version"]])
    assert one.file()["text"] == edited["saved"]

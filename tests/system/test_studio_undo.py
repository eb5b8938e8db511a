"""Any run of the page's gestures leaves a scene that loads, and Undo takes them all back."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from browsers import until
from conftest import PROGRAM
from selenium.webdriver.common.keys import Keys

GROUPS = Path(__file__).parents[2] / "src/studio/page/groups.json"
TEMPLATES = [name for group in json.loads(GROUPS.read_text()) for name in group["names"]]
OFFERED = ("Duplicate", "Add a twin", "Remove", "Move earlier", "Move later", "Add a link")


def make_gesture(page, chance, kinds):
    pick = (
        "const all = document.querySelectorAll(arguments[0]); return all[arguments[1] % all.length]"
    )
    page.press_at_once(page.run(pick, ".contents li button", chance.randrange(1000)))
    buttons = """return [...document.querySelectorAll('.inspector button')]
        .filter((one) => arguments[0].includes(one.textContent || one.title))"""
    offered = page.run(buttons, OFFERED)
    choice = chance.randrange(5)
    if choice < 2 and offered:
        page.press_at_once(chance.choice(offered))
    elif choice == 2:
        page.keys(Keys.RIGHT, holding=[Keys.ALT])
    else:
        page.add_at_once(chance.choice(kinds))
    page.wait_for_edits()
    if page.all("dialog[open]"):
        page.press_at_once(page.labelled("Remove it"))
        page.wait_for_edits()


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.rare] * (name != "lesson")) for name in TEMPLATES],
)
def test_random_gestures_are_undone_to_the_same_text(studio, browser, name):
    if browser.name == "firefox" and name != "lesson":
        pytest.skip("one template is enough for a second browser")
    subprocess.run([PROGRAM, "new", name, "-o", "t.toml"], check=True)
    page = studio("t.toml", settled=False)
    page.one(".contents li button")
    kinds, chance = page.kinds_to_add(), random.Random(name)
    for _ in range(14 if name == "lesson" else 6):
        make_gesture(page, chance, kinds)
        assert not page.ask("state")["workspace"]["broken"], page.text()
    assert page.text() != Path("t.toml").read_text()
    page.keys(*"z" * 14, holding=[Keys.CONTROL])
    until(lambda: not any(file["unsaved"] for file in page.ask("state")["workspace"]["files"]))
    assert page.text() == Path("t.toml").read_text()

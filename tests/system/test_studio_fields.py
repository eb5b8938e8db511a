"""The fields speak a teacher's language, and say where their values come from."""

import re

from browsers import until
from conftest import LESSON, LINK, SMALL, opened
from selenium.webdriver.support.select import Select


def test_fields_take_units_and_shapes_and_go_back_to_inheriting(studio):
    page = opened(studio, LESSON + LINK.replace("[[", "[[chapter."))
    page.press("Video")
    Select(page.one('[aria-label="Shape of the frame"]')).select_by_value("Portrait")
    until(lambda: page.values()["video"]["size"] == [360, 640])
    page.enter("Size (pixels) width", "401 px")
    until(lambda: page.values()["video"]["size"] == [402, 640])

    page.click('.bar[data-id="2 pendulum 1"]')
    page.enter("Angles (°) 1", "45°")
    page.enter("Lengths (m) 1", "62,5 cm")
    wanted = {"lengths": [0.625], "angles_deg": [45], "colors": ["#ff0000"]}
    until(lambda: page.values()["chapter"][2]["pendulum"] == [wanted])

    page.click('.bar[data-id="2 chapter 3"]')
    assert "From the lesson." in page.one('[data-key="look"]').text
    Select(page.one('[data-key="look"] select')).select_by_value("neon")
    until(lambda: page.values()["chapter"][2].get("look") == "neon")
    page.press("Inherit")
    until(lambda: "look" not in page.values()["chapter"][2])
    # Ctrl and the key that is Z on an English keyboard.
    page.run("dispatchEvent(new KeyboardEvent('keydown', {key: 'я', code: 'KeyZ', ctrlKey: true}))")
    until(lambda: "look" in page.values()["chapter"][2])
    assert page.one(".inspector h2").text == "Chapter"


def test_what_is_carried_on_says_from_where(studio):
    first = "[[chapter]]\nname = 'A'\nduration = 4\nlook = 'paper'\n" + LINK.replace(
        "[[", "[[chapter."
    )
    later = "[[chapter]]\nname = '{}'\nduration = 4\ncarry_on = true\n"
    changed = "[[chapter.pendulum]]\nname = '1'\ncolors = ['blue']\n"
    page = opened(studio, first + later.format("B") + later.format("C") + changed)
    page.click('.bar[data-id="2 chapter 3"]')
    until(lambda: "From chapter “A”." in page.one('[data-key="look"]').text)
    page.click('.contents [data-id="2 pendulum 1"]')
    until(lambda: "From chapter “A”." in page.one('[data-key="lengths"]').text)
    assert "In place of that of chapter “A”." in page.one('[data-key="colors"]').text
    assert not page.all(".carried")
    page.press("Inherit")
    until(lambda: page.values()["chapter"][2]["pendulum"] == [{"name": "1"}])
    page.drag(page.place(".ruler", 0.5))
    page.click('.contents [data-id="1 pendulum 1"]')
    assert "carried on from chapter “A”" in page.one(".carried").text


def test_a_plot_has_the_fields_of_its_kind_and_an_animation_a_menu_of_fields(studio):
    page = opened(studio, SMALL + LINK + "[[plot]]\nkind = 'time'\n")
    page.click('.contents [data-id="0 plot 1"]')
    for kind, own in (("spectrum", "window"), ("phase", "separatrix")):
        assert not page.all(f'[data-key="{own}"]')
        Select(page.one('.inspector select[aria-label="Kind"]')).select_by_value(kind)
        page.one(f'[data-key="{own}"]')
    assert not page.all('[data-key="window"]')

    page.add("animate")
    menu = Select(page.one('select[aria-label="Key"]'))
    offered = page.one('select[aria-label="Key"]').text.split("\n")
    assert menu.first_selected_option.text == "Style › Bob radius"
    assert "Pendulum 1 › Colors" in offered and "Pendulum 1 › Lengths" not in offered
    menu.select_by_visible_text("Pendulum 1 › Trail › Width")
    until(lambda: page.values()["animate"][0]["key"] == "pendulum.1.trail.width")
    until(lambda: "Pendulum 1 › Trail › Width" in page.one(".bar.animate").text)


def test_no_field_of_anything_shows_a_key(studio):
    page = opened(studio, SMALL + LINK)
    words = """const fields = document.querySelector('.inspector');
        for (let depth = 0; depth < 3; depth++) {
            for (const group of fields.querySelectorAll('details')) group.open = true;
            await new Promise((done) => setTimeout(done, 20));
        }
        const copy = fields.cloneNode(true);
        for (const part of copy.querySelectorAll('.as-text, datalist')) part.remove();
        return [...copy.querySelectorAll('*')].flatMap((one) =>
            [one.title, one.placeholder,
             one.matches('p,button,option,summary') && one.textContent])"""
    declared = page.ask("keys")
    names = {key["name"] for one in declared["sections"].values() for key in one["keys"]}
    tables = "|".join(
        key["name"] for key in declared["sections"]["scene"]["keys"] if key["section"]
    )
    joined, long = (
        "|".join(filter(test, names))
        for test in (lambda name: "_" in name, lambda name: len(name) > 1)
    )
    key = re.compile(
        rf"\b({joined})\b|\b({tables})\.({long})\b|\[({tables})[.\]]|\b({long}) = "
        r"|--[a-z]|\w\.(start|end)\b"
    )
    seen = set()

    def look():
        seen.update(filter(None, page.run(f"return (async () => {{ {words} }})()")))

    look()
    for kind in page.kinds_to_add():
        before = page.text()
        page.add_at_once(kind)
        until(lambda before=before: page.text() != before)
        look()
        page.control("z")
        until(lambda before=before: page.text() == before)
    assert len(seen) > 500
    assert [text for text in seen if key.search(text)] == []


def test_a_choice_gets_values_that_suit_its_key(studio):
    page = opened(studio, SMALL + LINK)
    page.add("choice")
    for words, values in (
        ("Pendulum 1 › Angles (°)", [[40], [20]]),
        ("Pendulum 1 › Masses", [[1], [2]]),
        ("Style › Bob radius", [40, 80]),
        ("Look", ["none", "neon"]),
    ):
        Select(page.one('select[aria-label="Key"]')).select_by_visible_text(words)
        until(lambda values=values: page.values()["choice"][0]["values"] == values)
    assert page.values()["choice"][0]["label"] == "Look"
    page.click('[aria-label="Add an item"]')
    until(lambda: len(page.values()["choice"][0]["values"]) == 3)
    page.settle()
    assert not page.all(".problems .error")


def test_an_error_can_be_mended_in_the_fields_after_a_reload(studio):
    page = opened(studio, LESSON + LINK.replace("[[", "[[chapter."))
    page.click('.bar[data-id="2 pendulum 1"]')
    page.enter("Lengths (m) 1", "-1")
    page.one(".problems .error")
    page.wait_for_edits()
    page.browser.refresh()
    assert page.one(".problems .error").text == "“Lengths” of the pendulum must be positive, not -1"
    assert [one.text for one in page.all(".contents .kind")][-3:] == [
        "Chapter",
        "Pendulum",
        "Caption",
    ]
    page.click(".problems .error")
    page.enter("Lengths (m) 1", "2")
    page.one('.bar[data-id="2 pendulum 1"]')

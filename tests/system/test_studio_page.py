"""Making a page for a class in the studio."""

from pathlib import Path

from browsers import until
from class_page import ClassPage
from selenium.webdriver.support.select import Select
from studio_page import downloaded


def add(page, kind):
    page.press("Add…")
    page.click(f'[data-id="add {kind}"]')
    until(lambda: page.one(".inspector h2").text.lower() == kind)


def test_choices_and_stops_are_edited_and_exported_unsaved(studio, browser):
    page = studio("s.toml")
    add(page, "choice")
    page.enter("Key", "pendulum.1.lengths")
    until(lambda: "'pendulum.1.lengths' = 9.81" in page.one(".problems .error").text)
    page.enter("Label", "Length")
    for number, value in enumerate(("1, 1", "2, 1", "[1, 2]"), 1):
        page.enter(f"Values {number}", value)
    page.enter("Labels 2", "Long")
    page.press("Add an item")
    expected = {
        "label": "Length",
        "key": "pendulum.1.lengths",
        "values": [[1, 1], [2, 1], [1, 2], [2, 4]],
        "labels": ["", "Long", "", ""],
    }
    until(lambda: page.values()["choice"] == [expected])

    add(page, "stop")
    page.enter("Question", "Which is slower?")
    page.press("Answer")
    page.press("Add an answer")
    page.enter("Reply", "Yes, it is.")
    until(lambda: page.values()["stop"][0]["answer"][0].get("reply") == "Yes, it is.")
    start = page.place(".bar.stop")
    page.drag(start, (start[0] + 40, start[1]), (start[0] + 100, start[1]))
    at = until(lambda: page.values()["stop"][0]["at"])
    assert 0.5 < at < 2

    page.press("Render…")
    format_menu, size_menu, *_ = page.all("dialog[open] select")
    Select(format_menu).select_by_value("html")
    Select(size_menu).select_by_value("480")
    page.press("Render")
    page.press("Save a copy")
    name = "s-854x480-30fps.html"
    assert downloaded(name).read_bytes() == Path("output", name).read_bytes()
    assert "choice" not in Path("s.toml").read_text()

    made = ClassPage(browser, Path("downloads", name))
    assert made.text(".values span").split("\n") == ["1, 1 m", "Long", "1, 2 m", "2, 4 m"]
    made.press("Long")
    made.press("Play")
    made.press("An answer")
    assert (made.text(".question h2"), made.text(".reply")) == ("Which is slower?", "Yes, it is.")
    assert abs(made.seconds() - at) < 0.03
    assert made.run("return document.querySelector('video.front').videoHeight") == 480

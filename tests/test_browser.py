"""The widgets in a real JupyterLab, and the saved page, with every outside request left hanging."""

import re

import pytest
from lab import browser_page, jupyterlab, run_all, write_notebook
from playwright.sync_api import expect

import wsdlib

pytestmark = pytest.mark.needs_browser
expect.set_options(timeout=60_000)
ATTACK = "<img src=x onerror=alert(1)> href </script>"
INK = """canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(value => value)"""
GLYPHS_DIFFER = """() => new Set([..."设计顺利詞義"].map(character => {
    const ctx = document.createElement("canvas").getContext("2d");
    ctx.font = '20px "Noto Sans SC", sans-serif';
    ctx.fillText(character, 0, 20);
    return ctx.canvas.toDataURL();
})).size === 6"""


def test_the_explorer(tmp_path):
    write_notebook(tmp_path / "try.ipynb", "import wsdlib\nwsdlib.explore()", "wsdlib.explore()")
    with jupyterlab(tmp_path) as address, browser_page() as page:
        run_all(page, address("try.ipynb"))
        panel, other = page.locator(".jp-OutputArea").nth(0), page.locator(".jp-OutputArea").nth(1)
        graph, code, canvas = (
            panel.locator(".wsd-network"),
            panel.locator(".wsd-code"),
            panel.locator("canvas"),
        )

        def leads(sense):
            expect(graph).to_have_attribute("aria-label", re.compile(f"Leading: {sense}"))
            return canvas.evaluate("canvas => canvas.toDataURL()")

        def press(slider, key, times):
            handle = panel.locator(".widget-slider", has_text=slider).locator(".noUi-handle")
            for _ in range(times):
                handle.press(key)

        leads("software, design")
        page.wait_for_function(GLYPHS_DIFFER)
        box = panel.get_by_label("sentence", exact=True)
        box.fill("软件公司简化了审批程序")
        box.press("Enter")
        pictures = [leads("procedure")]

        canvas.evaluate(
            f"c => {{ window.blanks = 0; setInterval(() => window.blanks += !(c.isConnected && ({INK})(c)), 15) }}"
        )
        press("λ", "ArrowRight", 30)
        expect(code).to_contain_text("lam=64")
        pictures.append(leads("software"))
        press("window", "ArrowLeft", 14)
        expect(code).to_contain_text("window=2")
        pictures.append(leads("procedure"))
        assert len(set(pictures)) == 3 and canvas.count() == 1 and page.evaluate("blanks") == 0

        panel.locator("tr[data-action=word]", has_text="审批").click()
        expect(panel.get_by_role("alert")).to_contain_text("Without 审批")
        panel.locator(".widget-play button").first.click()
        expect(panel).to_contain_text("after 2 steps")
        box.fill("。。。")
        box.press("Enter")
        expect(panel.get_by_role("alert")).to_contain_text("only punctuation")
        assert canvas.evaluate(INK)

        expect(other.locator(".wsd-network")).to_have_attribute("aria-label", re.compile("software, design"))
        assert page.faults == []
    assert [path.name for path in tmp_path.iterdir()] == ["try.ipynb"]


def test_the_scoreboard_rescores_and_opens_a_mistake(tmp_path):
    scores = wsdlib.evaluate(wsdlib.load_practice())
    mistake = scores.mistakes().iloc[0]
    write_notebook(tmp_path / "try.ipynb", "import wsdlib\nwsdlib.display.scoreboard(wsdlib.load_practice())")
    with jupyterlab(tmp_path) as address, browser_page() as page:
        run_all(page, address("try.ipynb"))
        panel = page.locator(".jp-OutputArea")
        panel.locator(".wsd-words button", has_text=re.compile(f"^{mistake['word']} ")).click()
        expect(panel.locator(".wsd-network")).to_have_attribute("aria-label", re.compile(mistake["answer"]))
        panel.get_by_label("model").first.select_option(label="PageRank")
        expect(panel).to_contain_text(f"macro accuracy {scores.but(model='pagerank').macro:.3f}")
        assert page.faults == []


def test_a_saved_page_draws_at_once_and_shows_text_as_text(tmp_path):
    result = wsdlib.disambiguate(
        ["设计", "顺利", "詞義", ATTACK, "菜"], senses={"菜": {ATTACK: ["蔬菜"], "dish": ["菜肴"]}}
    )
    drawing = wsdlib.draw(result)
    with browser_page() as page:
        page.goto(drawing.save(tmp_path / "graph.html").as_uri())
        expect(page.locator(".wsd-network")).to_have_attribute("aria-label", re.compile("Leading"))
        assert page.locator("canvas").evaluate(INK) and page.evaluate(GLYPHS_DIFFER)

        frame, picture = page.locator("canvas").bounding_box(), drawing.picture
        scale, shape = frame["height"] / picture.height, picture.shapes[3]
        x = frame["x"] + frame["width"] / 2 + (shape.x - picture.width / 2) * scale
        page.mouse.move(x, frame["y"] + shape.y * scale, steps=3)
        expect(page.locator(".vis-tooltip")).to_contain_text(ATTACK)
        assert page.locator("img").count() == 0 and page.faults == []

"""The widgets in a real JupyterLab, and the saved page, with every outside request left hanging."""

import re
import shutil
import threading
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import matplotlib
import pytest
from lab import FIREFOX, browser_page, driven_page, jupyterlab, run_all, write_notebook
from playwright.sync_api import expect
from publishing import lessons, site

import wsdlib
from wsdlib.corpora import downloads
from wsdlib.display.widgets.explorer import GALLERY

pytestmark = pytest.mark.needs_browser
expect.set_options(timeout=60_000)
ATTACK = "<img src=x onerror=alert(1)> href </script>"
SENSES = {"机组": {"people": ["航班", "乘客"], "machines": ["发电厂", "锅炉"]}}
CREW = (
    f"wsdlib.explore('航班机组参观了发电厂和锅炉', senses={SENSES}, method=wsdlib.Method(relation='vectors'))"
)
INK = """canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(value => value)"""
GLYPHS_DIFFER = """() => new Set([..."设计顺利詞義"].map(character => {
    const ctx = document.createElement("canvas").getContext("2d");
    ctx.font = '20px "Noto Sans SC", sans-serif';
    ctx.fillText(character, 0, 20);
    return ctx.canvas.toDataURL();
})).size === 6"""


# Records each text that a graph's canvas paints: its size on screen, and where.
WATCH_CANVAS = """{
    const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
        this.canvas.painted = [];
        clearRect.apply(this, box);
    };
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, most) {
        const matrix = this.getTransform(), at = matrix.transformPoint({ x, y });
        const size = parseFloat(this.font) * matrix.a;
        this.canvas.painted?.push({ text, x: at.x, y: at.y, size, ink: this.fillStyle });
        fillText.call(this, text, x, y, most ?? 1e6);
    };
}"""
SMALLEST_HTML = """panel => Math.min(
    ...[...panel.querySelectorAll(".wsd-view *")].map(element => parseFloat(getComputedStyle(element).fontSize)))"""


@pytest.fixture
def run(tmp_path):
    """Run cells in a new JupyterLab; give the page and each cell's output. No page may have a fault."""
    with ExitStack() as stack:

        def run(*cells, theme="JupyterLab Light", **browser):
            write_notebook(tmp_path / "try.ipynb", "import wsdlib", *cells)
            address = stack.enter_context(jupyterlab(tmp_path, theme))
            page = stack.enter_context(browser_page(**browser))
            pages.append(page)
            page.add_init_script(WATCH_CANVAS)
            run_all(page, address("try.ipynb"))
            return page, *(page.locator(".jp-OutputArea").nth(n + 1) for n in range(len(cells)))

        pages = []
        yield run
        assert [page.faults for page in pages] == [[]]


def leads(panel, sense):
    expect(panel.locator(".wsd-network").first).to_have_attribute(
        "aria-label", re.compile(f"Leading: .*{re.escape(sense)}")
    )


def press(panel, slider, key, times=1):
    handle = panel.locator(".widget-slider", has_text=slider).first.locator(".noUi-handle")
    for _ in range(times):
        handle.press(key)


def drag(panel, slider, share):
    """To this share of the slider's length, with stops on the way."""
    control = panel.locator(".widget-slider", has_text=slider).first
    control.locator(".noUi-handle").hover()
    track, mouse = control.locator(".noUi-base").bounding_box(), panel.page.mouse
    mouse.down()
    mouse.move(track["x"] + share * track["width"], track["y"], steps=8)
    mouse.up()


def painted(panel):
    """The graph's texts, once it has been laid out for its panel."""
    is_fitted = "canvas => canvas.painted?.length && canvas.painted.every(text => text.size >= 11)"
    panel.page.wait_for_function(is_fitted, arg=panel.locator("canvas").element_handle(), timeout=30_000)
    return panel.locator("canvas").evaluate("canvas => canvas.painted")


def place_of(panel, text):
    return next({"x": item["x"], "y": item["y"]} for item in painted(panel) if item["text"] == text)


def test_the_explorer(run, tmp_path):
    page, panel, other = run(CREW, CREW)
    code, canvas, graph = (panel.locator(name) for name in (".wsd-code", "canvas", ".wsd-network"))
    leads(panel, "people")
    graph.hover(position=place_of(panel, "锅炉"))
    expect(panel.locator(".wsd-tooltip")).to_contain_text("guōlú")
    page.mouse.wheel(0, 5)
    expect(panel.locator(".wsd-tooltip")).to_be_hidden()
    graph.hover(position=place_of(panel, "航班"))
    expect(panel.locator(".wsd-tooltip")).to_be_visible()

    before = canvas.evaluate("canvas => canvas.toDataURL()")
    canvas.evaluate(
        f"c => {{ window.blanks = 0; setInterval(() => window.blanks += !(c.isConnected && ({INK})(c)), 15) }}"
    )
    drag(panel, "λ", 1)
    expect(code).to_contain_text("lam=64")
    leads(panel, "machines")
    expect(panel.locator(".wsd-pin")).to_have_text("2")
    expect(panel.locator(".wsd-tooltip")).to_be_hidden()
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before and page.evaluate("blanks") == 0
    leads(other, "people")

    drag(panel, "λ", 0.5)
    expect(code).to_contain_text("lam=4.0")
    for lam in ("4.76", "5.66"):  # each press of a key is an action too
        panel.locator(".widget-slider", has_text="λ").locator(".noUi-handle").press("ArrowRight")
        expect(code).to_contain_text(f"lam={lam}")
    for lam in ("4.76", "4.0"):
        panel.get_by_role("button", name="Undo").click()
        expect(code).to_contain_text(f"lam={lam}")
    panel.get_by_role("button", name="Undo").click()
    expect(code).to_contain_text("lam=64")
    panel.get_by_role("button", name="Undo").click()
    leads(panel, "people")
    graph.click(position=place_of(panel, "航班"))
    expect(panel.get_by_role("status")).to_contain_text("Without 航班")
    with page.expect_download() as saving:
        panel.get_by_role("button", name="PDF").click()
    assert saving.value.path().read_bytes().startswith(b"%PDF")
    panel.locator(".widget-play button").first.click()
    expect(code).to_contain_text("step=2")
    panel.get_by_role("button", name="Reset").click()
    expect(panel.locator(".wsd-pin")).to_have_text("1")

    panel.get_by_text("Correct the segmentation").click()
    panel.get_by_label("frequency").first.fill("oops")
    panel.get_by_label("frequency").first.press("Enter")
    expect(panel.locator(".jupyter-widget-Accordion").get_by_role("alert")).to_contain_text("above 0")
    expect(panel.get_by_label("frequency").first).to_have_value("oops")
    panel.get_by_label("frequency").first.fill("10")
    panel.get_by_label("label").first.fill("aircrew")  # and no Enter
    panel.locator(".wsd-answer button").click()
    leads(panel, "aircrew")
    with page.expect_download() as saving:
        panel.get_by_role("button", name="CSV").click()
    assert list(wsdlib.read_senses(saving.value.path())["机组"]) == ["aircrew", "machines"]
    panel.get_by_role("button", name="Undo").click()
    expect(panel.get_by_label("label").first).to_have_value("people")
    assert [path.name for path in tmp_path.iterdir()] == ["try.ipynb"]


def test_a_click_on_a_link_shows_what_made_it(run):
    _, panel = run("wsdlib.explore('The workers left the plant.', 'plant', method='walk')")
    graph, word = panel.locator(".wsd-network"), place_of(panel, "workers")
    graph.click(position={"x": word["x"] + 4, "y": word["y"] - 34})
    expect(panel.get_by_role("status")).to_contain_text(re.compile("workers – .*a link of weight"))
    expect(graph.nth(1)).to_have_attribute("aria-label", re.compile("paths from workers"))


# anywidget starts a timer of two seconds for each widget. The page freezes just after each has started.
FREEZE = """{
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (delay) => {
        const signal = timeout(delay);
        for (const start = performance.now(); delay === 2000 && performance.now() - start < 2100; );
        return signal;
    };
}"""


def test_a_widget_recovers_from_a_freeze_and_says_when_its_server_has_gone(tmp_path):
    write_notebook(tmp_path / "try.ipynb", f"import wsdlib\n{CREW}")
    with browser_page() as page:
        page.add_init_script(FREEZE)
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        panel = page.locator(".wsd-panel")
        with jupyterlab(tmp_path) as address:
            run_all(page, address("try.ipynb"))
            leads(panel, "people")
            drag(panel, "λ", 1)
            leads(panel, "machines")
            assert any("resend" in str(frame) for frame in sent)
            expect(panel).not_to_have_class(re.compile("wsd-silent"))
        press(panel, "λ", "ArrowLeft")
        page.wait_for_function(
            "getComputedStyle(document.querySelector('.wsd-panel'), '::before').content.includes('Run All Cells')"
        )


def test_a_saved_lesson_shows_its_stills_after_a_restart(tmp_path):
    cells = "import wsdlib\nwsdlib.course.begin()", "wsdlib.draw(wsdlib.disambiguate('新鲜的菜'))", CREW
    write_notebook(tmp_path / "try.ipynb", *cells)
    with browser_page() as page:
        with jupyterlab(tmp_path, data=tmp_path / "data") as address:
            run_all(page, address("try.ipynb"))
            expect(page.locator("canvas")).to_have_count(2)
            expect(page.locator(".wsd-still-hint")).to_have_count(0)
            page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => {})")
            expect(page.locator(".wsd-panel.jupyter-widgets-disconnected")).to_have_count(2)
            page.goto("about:blank")
        with jupyterlab(tmp_path, data=tmp_path / "data") as address:
            with page.expect_console_message(lambda message: "widget model not found" in message.text):
                page.goto(address("try.ipynb"))
            expect(page.locator(".jp-OutputArea img")).to_have_count(2)
            expect(page.locator(".wsd-still-hint")).to_contain_text(["Run All Cells"] * 2)
            expect(page.locator(".jp-Notebook")).not_to_contain_text(
                re.compile("model not found|Loading widget")
            )
            run_all(page, address("try.ipynb"))
            expect(page.locator("canvas")).to_have_count(2)
            expect(page.locator(".wsd-still-hint")).to_have_count(0)


def test_a_long_sentence_is_readable_at_1024_pixels_in_the_dark(run):
    news = max((text for text, _ in GALLERY.values()), key=len)
    result = wsdlib.disambiguate(news)
    ambiguous = {choice.word for choice in result.choices if choice.position != wsdlib.draw(result).focus}
    _, panel = run(f"wsdlib.explore({news!r})", theme="JupyterLab Dark", width=1024, height=768)
    texts, room = painted(panel), panel.locator(".wsd-network").bounding_box()["width"]
    assert room < 700 and len(texts) > 20
    assert min(text["size"] for text in texts) >= 11 and panel.evaluate(SMALLEST_HTML) >= 11
    assert all(re.match(r"#fff|rgba\(255, 255, 255", text["ink"]) for text in texts)
    assert panel.locator(".wsd-panel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    panel.locator(".wsd-panel").evaluate("panel => panel.scrollIntoView()")
    for part in (".widget-slider", ".wsd-network", ".wsd-said"):
        expect(panel.locator(part).first).to_be_in_viewport(ratio=0.99)

    expect(panel.locator(".wsd-answer [data-chosen=True]")).to_be_in_viewport(ratio=0.9)

    # A second click in the same place undoes the first, and a word that is opened stays where it is.
    name = next(
        t["text"] for t in texts if t["size"] == 18 and 30 < t["x"] < room - 30 and t["text"] in ambiguous
    )
    before = [(t["text"], t["x"], t["y"]) for t in texts if t["size"] == 18]
    panel.locator(".wsd-network").click(position=place_of(panel, name))
    expect(panel.locator(".wsd-verdict")).to_contain_text(name)
    assert [(t["text"], t["x"], t["y"]) for t in painted(panel) if t["size"] == 18] == before
    panel.locator(".wsd-why button").nth(2).hover()
    for said in ("Without ", "With "):
        panel.page.mouse.down()
        panel.page.mouse.up()
        expect(panel.get_by_role("status")).to_contain_text(said)
    expect(panel.locator("[data-removed=True]")).to_have_count(0)

    press(panel, "damping", "ArrowLeft")  # the map of so large a graph follows once the slider rests
    expect(panel.locator(".wsd-code")).to_contain_text("damping=0.84")
    expect(panel.locator(".wsd-map [data-action]").first).to_have_text(re.compile(r"[\d=]"))


def test_the_scoreboard_clicks_through_to_mistakes_that_follow_the_sliders(run):
    wide = wsdlib.evaluate(wsdlib.load_practice())
    narrow = wide.but(window=1)
    word = next(w for w in wide.corpus.words if 0 < len(wide.mistakes(w)) != len(narrow.mistakes(w)) > 0)
    _, panel = run("wsdlib.display.scoreboard(wsdlib.load_practice())")
    panel.locator(".wsd-words button", has_text=re.compile(f"^{word} ")).click()
    for scores in (wide, narrow):
        mistakes = scores.mistakes(word)
        expect(panel).to_contain_text(f"macro accuracy {scores.macro:.3f}")
        expect(panel.locator(".wsd-mistakes button")).to_contain_text(list(mistakes["id"]))
        expect(panel.locator(".wsd-mistakes button")).to_have_count(len(mistakes))
        panel.locator(".wsd-mistakes button").last.click()
        leads(panel, scores.answers[mistakes.index[-1]][0])
        press(panel, "window", "Home")
    panel.get_by_role("button", name="Open in an explorer").click()
    expect(panel.locator(".wsd-code")).to_contain_text("window=1")


@pytest.mark.needs_neural
def test_the_neural_relation_in_the_panel(run):
    choice = wsdlib.disambiguate(
        "这道菜是厨师的拿手好戏", "菜", method=wsdlib.Method(relation="neural")
    ).choices[0]
    _, panel = run("wsdlib.explore('这道菜是厨师的拿手好戏', '菜')")
    panel.get_by_label("relation").select_option(label="Neural (extra; slow at first)")
    expect(panel.locator(".wsd-code")).to_contain_text("relation='neural'")
    leads(panel, "dish")
    expect(panel.locator(".wsd-why tfoot")).to_contain_text(f"{choice.scores['dish']:.4f}")


@pytest.mark.needs_data
def test_a_first_download_from_the_panel(run, tmp_path):
    class Mirror(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(downloads.data_folder() / Path(path).name) if self.server.is_up else ""

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server, ExitStack() as stack:
        stack.callback(server.shutdown)
        server.is_up = False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        _, _, panel = run(
            f"import os\nos.environ.update(WSDLIB_DATA='fresh', WSDLIB_OFFLINE='0', no_proxy='127.0.0.1')\n"
            f"from wsdlib.corpora import downloads\ndownloads.HOST = 'http://127.0.0.1:{server.server_port}'",
            "wsdlib.explore('他买了新鲜的菜', '菜')",
        )
        menu = panel.get_by_label("relation")
        menu.select_option(label="HowNet (paper; download)")
        expect(panel.get_by_role("alert")).to_contain_text("Could not download")
        expect(menu).to_have_value(re.compile("^Default"))
        server.is_up = True
        menu.select_option(label="HowNet (paper; download)")
        expect(panel.locator(".wsd-code")).to_contain_text("relation='simi'")
    assert downloads.status("glossary.dat", tmp_path / "fresh") == "present"


@pytest.fixture
def no_chinese_font(tmp_path_factory):
    """An environment in which Chromium has only matplotlib's fonts."""
    folder = tmp_path_factory.mktemp("fonts")
    fonts = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
    (folder / fonts.name).write_bytes(fonts.read_bytes())
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    return {"FONTCONFIG_FILE": str(folder / "fonts.conf")}


def test_a_browser_with_no_chinese_font_gets_ours(run, no_chinese_font):
    page, _ = run("1", environment=no_chinese_font)
    assert not page.evaluate(GLYPHS_DIFFER)
    page.evaluate(
        "jupyterapp.shell.currentWidget.content.model.cells.get(1).sharedModel.setSource('wsdlib.explore()')"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    page.wait_for_function(GLYPHS_DIFFER)


def test_a_saved_page_fits_a_phone_and_shows_text_as_text(tmp_path, no_chinese_font):
    words = ["设计", "顺利", "詞義", ATTACK, "菜"]
    result = wsdlib.disambiguate(words, senses={"菜": {ATTACK: ["蔬菜"], "dish": ["菜肴"]}})
    with browser_page(390, 800, no_chinese_font) as page:
        page.add_init_script(WATCH_CANVAS)
        page.goto(wsdlib.explore(result).save(tmp_path / "graph.html").as_uri())
        body = page.locator("body")
        place = next(t for t in painted(body) if t["text"].startswith("<img") and 0 < t["x"] < 370)
        assert page.evaluate(GLYPHS_DIFFER) and page.evaluate("document.documentElement.scrollWidth") == 390
        page.locator(".wsd-network").hover(position={"x": place["x"], "y": place["y"]})
        expect(page.locator(".wsd-tooltip")).to_contain_text(ATTACK)
        assert page.locator("img").count() == 0 and page.faults == []


@pytest.fixture
def firefox():
    with driven_page(*FIREFOX) as page:
        yield page


@pytest.mark.needs_firefox
def test_a_lesson_in_firefox(firefox, tmp_path):
    lesson = Path(shutil.copy(lessons.lesson_paths()[0], tmp_path))
    graph = "document.querySelector('#crew .wsd-network').ariaLabel"
    with jupyterlab(tmp_path) as address:
        run_all(firefox, address(lesson.name))
        firefox.wait_for_function("document.querySelectorAll('.wsd-code').length === 2")
        canvases = "[...document.querySelectorAll('.wsd-network canvas')]"
        firefox.wait_for_function(f"{canvases}.every(c => c.width && c.height && ({INK})(c))")
        assert not firefox.evaluate("document.querySelector('.jp-RenderedText[data-mime-type$=stderr]')")
        firefox.evaluate("void (document.querySelector('.wsd-code').closest('.wsd-panel').id = 'crew')")
        assert "aircrew" in firefox.evaluate(graph)
        firefox.use("#crew .noUi-handle", "value", text="\ue010")  # End, on the slider for λ
        firefox.wait_for_function("document.querySelector('#crew .wsd-code').textContent.includes('lam=64')")
        firefox.wait_for_function(f"!{graph}.includes('aircrew')")
        firefox.use("#crew .wsd-why button", "click")
        firefox.wait_for_function("document.querySelector('#crew .wsd-said').textContent.includes('Without')")


@pytest.mark.needs_firefox
def test_a_page_of_the_site_in_firefox(firefox, tmp_path):
    firefox.goto(min(site.build_site(tmp_path).parent.glob("08*.html")).as_uri())
    firefox.wait_for_function("[...document.fonts].some(font => font.status === 'loaded')")
    assert firefox.evaluate("document.images.length && [...document.images].every(i => i.naturalWidth)")
    above, below = firefox.evaluate(
        "[...document.querySelector('mfrac').children].map(part => part.getBoundingClientRect().toJSON())"
    )
    assert above["bottom"] <= below["top"]
    assert firefox.evaluate("document.documentElement.scrollWidth <= innerWidth")
    width = "document.querySelector('.picture img').width"
    before = firefox.evaluate(width)
    firefox.use(".picture label", "click")
    assert firefox.evaluate(width) > before

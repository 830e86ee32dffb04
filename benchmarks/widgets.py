"""Time the widgets in a real JupyterLab, and each lesson's run. Run: python benchmarks/widgets.py"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "notebooks")]

from lab import browser_page, jupyterlab, run_all, write_notebook
from nbclient import NotebookClient
from publishing.lessons import lesson_paths, read
from timing import TINY, chosen, sample

TWENTY_WORDS = "市政府组织技术人员组成的队伍深入郊区蔬菜基地帮助农民解决大棚种植遇到的实际问题"
EVERYDAY = "他说今天天气很好，想带孩子们去公园打篮球，再花点时间看看花"
ENGLISH = "The company cut its interest rate after the bank reported a sharp fall in profits."
NEWS = (
    "The government said on Monday that it would raise the tax on fuel next spring, after a long debate in parliament "
    "in which several members of the ruling party broke with their leader and voted against the bill."
)
WIDGETS = {  # the code, the part of the page that changes last, and the sliders
    "explorer, 20 words, all ambiguous words": (
        f"wsdlib.explore({TWENTY_WORDS!r})",
        ".wsd-code",
        "λ window damping",
    ),
    "explorer, an everyday sentence, all ambiguous words": (
        f"wsdlib.explore({EVERYDAY!r})",
        ".wsd-code",
        "λ window damping",
    ),
    "explorer, English, all ambiguous words": (
        f"wsdlib.explore({ENGLISH!r})",
        ".wsd-code",
        "λ window damping",
    ),
    "explorer, English news, all ambiguous words": (
        f"wsdlib.explore({NEWS!r})",
        ".wsd-code",
        "λ window damping",
    ),
    "explorer, 20 words, one target": (f"wsdlib.explore({TWENTY_WORDS!r}, '队伍')", ".wsd-code", "λ"),
    "explorer, 60 words, one target": (f"wsdlib.explore({TWENTY_WORDS * 3!r}, 6)", ".wsd-code", "λ"),
    "scoreboard, 935 instances": (
        "wsdlib.display.scoreboard(wsdlib.load_semeval(), 'Cooc_Model_2')",
        ".wsd-words",
        "λ window",
    ),
}
# From the key press to the first frame after the view has changed. One message changes all its parts.
ONE_STEP = """(handle, [key, selector, repeat]) => new Promise(resolve => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - start));
    });
    const changes = {subtree: true, childList: true, attributes: true, characterData: true};
    observer.observe(document.querySelector(selector).closest(".wsd-view"), changes);
    const start = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", {key, repeat, bubbles: true}));
    setTimeout(() => resolve(null), 2000);  // a step that changed nothing
})"""


def widgets():
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as address:
        for number, (name, (code, changing, sliders)) in enumerate(sample(WIDGETS.items())):
            write_notebook(Path(folder, f"{number}.ipynb"), f"import wsdlib\n{code}")
            with browser_page(1366, 900) as page:
                run_all(page, address(f"{number}.ipynb"))
                page.wait_for_selector(changing, state="attached")
                for slider in sliders.split():
                    page.wait_for_timeout(0 if TINY else 3000)  # the scoreboard works ahead in a pause
                    handle = page.locator(".widget-slider", has_text=slider).locator(".noUi-handle")
                    pressed, held = (median_step(handle, changing, repeat) for repeat in (False, True))
                    print(f"| {name}: {slider} | {pressed:.0f} ms a press, {held:.0f} ms held |", flush=True)


def median_step(handle, changing, repeat):
    """A held key is like a drag. A single press is released, and the next one comes after a pause."""
    times = []
    for key in ["ArrowLeft"] * (steps := 1 if TINY else 8) + ["ArrowRight"] * steps:
        times.append(handle.evaluate(ONE_STEP, [key, changing, repeat]))
        if not repeat:
            handle.dispatch_event("keyup")
        handle.page.wait_for_timeout(100 if repeat else 400)
    return statistics.median(filter(None, times))


def lessons():
    for path in sample(lesson_paths()):
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            NotebookClient(read(path)).execute(cwd=folder)
            print(
                f"| lesson {path.name[:2]}, with its kernel's start | {time.perf_counter() - start:.1f} s |",
                flush=True,
            )


if __name__ == "__main__":
    print("| Job | Time |\n|---|---|")
    for section in chosen(widgets, lessons):
        section()

// The front end of HtmlView and, after network.js, of GraphView.

// Change only what differs. That spares the browser most of its layout, and keeps the keyboard's focus.
function patch(old, next) {
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  if (!old.attributes) return;
  // What the reader has typed stays, unless its box now holds something else.
  if (old.localName === "textarea" || old.dataset.word !== next.dataset.word) {
    const boxes = (element) => (element.localName === "textarea" ? [element] : [...element.querySelectorAll("textarea")]);
    boxes(old).forEach((box, i) => (box.value = boxes(next)[i]?.value ?? ""));
  }
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.localName === "wsd-graph") return; // it draws its own content
  const [olds, nexts] = [[...old.childNodes], [...next.childNodes]];
  olds.forEach((child, i) => (nexts[i] ? child.isEqualNode(nexts[i]) || patch(child, nexts[i]) : child.remove()));
  old.append(...nexts.slice(olds.length));
}

function lacksChinese() {
  const drawn = (character) => {
    const ctx = Object.assign(document.createElement("canvas"), { width: 24, height: 24 }).getContext("2d");
    ctx.font = '20px "Noto Sans SC", sans-serif';
    ctx.fillText(character, 0, 20);
    return ctx.canvas.toDataURL();
  };
  return drawn("设") === drawn("词"); // two identical empty boxes
}

// A browser with no Chinese font asks the kernel for ours, once, and then the whole page can use it.
const font = (globalThis.wsdlibFont ??= { askedAt: -Infinity });

async function useFont(bytes) {
  if (font.loaded) return;
  font.loaded = true;
  document.fonts.add(await new FontFace("Noto Sans SC", bytes).load());
  for (const role of ["content", "ui", "code"]) {
    const name = `--jp-${role}-font-family`;
    const current = getComputedStyle(document.body).getPropertyValue(name) || "sans-serif";
    document.body.style.setProperty(name, `${current}, "Noto Sans SC"`);
  }
  // Chromium remembers words that it has drawn as boxes, until their font settings change.
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = '* { font-feature-settings: "kern" !important; }';
}

function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// If the page freezes for two seconds while a widget loads, anywidget drops that widget's messages for good.
// We then hand them to ipywidgets directly, and ask the kernel for what was missed.
async function recoverIfDeaf(model) {
  const inner = await model.widget_manager.get_model(model.get("own_id"));
  await inner._handle_comm_msg({ content: { data: {} } }).catch(() => {
    const { _handle_comm_msg } = Object.getPrototypeOf(Object.getPrototypeOf(inner));
    inner.comm.on_msg(_handle_comm_msg.bind(inner));
    model.send({ action: "resend" });
  });
}

// Each press in a panel is reported. That ends an action for Undo, and the answer shows that the kernel lives.
// The report waits until after the release, or until the next press, so that it does not delay a slider.
function watchPresses(model, el, signal) {
  let waiting, pause, unreported = false;
  const panel = () => el.matches(".wsd-saver") && el.closest(".wsd-panel");
  const report = () => {
    clearTimeout(pause);
    if (!unreported) return;
    unreported = false;
    waiting ??= setTimeout(() => panel()?.classList.add("wsd-silent"), 3000);
    model.send({ action: "press" });
  };
  const pressed = (event) => {
    if (event.repeat || event.target.closest?.(".wsd-panel") !== panel()) return;
    report();
    unreported = true;
  };
  const released = () => {
    clearTimeout(pause);
    pause = setTimeout(report, 250); // by then, a drag's last value has gone out
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, pressed, { capture: true, signal });
  for (const type of ["pointerup", "keyup"]) addEventListener(type, released, { capture: true, signal });
  model.on("msg:custom", ({ type }) => {
    if (type !== "alive" || !panel()) return;
    waiting = clearTimeout(waiting);
    panel().classList.remove("wsd-silent");
  });
}

export default {
  initialize({ model }) {
    model.on("msg:custom", ({ type, name, action }, [bytes]) => {
      if (type === "font") useFont(bytes);
      if (type === "file") download(name, bytes);
      if (type === "echo") model.send({ action });
    });
    recoverIfDeaf(model).catch(console.warn); // another editor may keep its widgets in another way
  },

  render({ model, el }) {
    const send = (action, value) => model.send({ action, value });
    // A request is lost if its kernel restarts, so a later widget may ask again.
    if (!font.loaded && performance.now() - font.askedAt > 10000 && lacksChinese()) {
      font.askedAt = performance.now();
      send("font");
    }
    el.classList.add("wsd-view", "mathjax_ignore");
    el.addEventListener("wsd-click", (event) => send(...event.detail));
    el.addEventListener("click", (event) => {
      const data = event.target.closest("[data-action]")?.dataset;
      if (data) send(data.action, JSON.parse(data.value));
    });
    el.addEventListener("change", ({ target: { parentElement: row } }) => {
      send("sense", [JSON.parse(row.dataset.row), ...[...row.children].map((box) => box.value)]);
    });
    el.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || event.target.localName !== "textarea") return;
      event.preventDefault();
      event.target.blur();
      event.target.focus();
    });
    const removal = new AbortController();
    watchPresses(model, el, removal.signal);

    let resting, opened;
    const content = el.appendChild(document.createElement("div"));
    const show = () => {
      patch(content, Object.assign(document.createElement("div"), { innerHTML: model.get("html") }));
      // A long sentence scrolls to the word in focus, unless the reader is pointing at the sentence.
      const word = el.querySelector(".wsd-answer [data-chosen=True]"), sentence = word?.parentElement;
      const key = word && word.dataset.value + word.firstChild.textContent;
      if (word && key !== opened && !sentence.matches(":hover")) {
        requestAnimationFrame(() => (sentence.scrollTop = word.offsetTop + word.offsetHeight - sentence.clientHeight));
      }
      opened = key;
      clearTimeout(resting);
      // An element may name work for the kernel to do once the sliders rest.
      const later = el.querySelector("[data-later]");
      if (later) resting = setTimeout(() => send(later.dataset.later), 250);
    };
    model.on("change:html", show);
    show();
    return () => removal.abort();
  },
};

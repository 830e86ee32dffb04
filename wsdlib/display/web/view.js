// The front end of HtmlView and, after network.js, of GraphView.

// Change only what differs. That spares the browser most of its layout, and keeps the keyboard's focus.
function patch(old, next) {
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  if (!old.attributes) return;
  if (old.open) next.open = true; // what the reader unfolded stays so
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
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

export default {
  initialize({ model }) {
    model.on("msg:custom", ({ type, name, action }, [bytes]) => {
      if (type === "font") useFont(bytes);
      if (type === "file") download(name, bytes);
      if (type === "echo") model.send({ action });
    });
  },

  render({ model, el }) {
    const send = (action, value) => model.send({ action, value });
    // A request is lost if its kernel restarts, so a later widget may ask again.
    if (!font.loaded && performance.now() - font.askedAt > 10000 && lacksChinese()) {
      font.askedAt = performance.now();
      send("font");
    }
    el.classList.add("wsd-view", "mathjax_ignore");
    el.addEventListener("click", (event) => {
      const data = event.target.closest("[data-action]")?.dataset;
      if (data) send(data.action, JSON.parse(data.value));
    });

    let resting;
    const mountHtml = (trait) => {
      const part = el.appendChild(document.createElement("div"));
      const show = () => {
        patch(part, Object.assign(document.createElement("div"), { innerHTML: model.get(trait) }));
        clearTimeout(resting);
        // An element may name work for the kernel to do once the sliders rest.
        const later = el.querySelector("[data-later]");
        if (later) resting = setTimeout(() => send(later.dataset.later), 250);
      };
      model.on(`change:${trait}`, show);
      show();
    };
    mountHtml("html");
    if (model.get("picture") === undefined) return;

    const graph = mountNetwork(el, (position) => send("focus", position), (room) => {
      model.set("room", room);
      model.save_changes();
    });
    const draw = () => graph.show(JSON.parse(model.get("picture") || "null"));
    model.on("change:picture", draw);
    draw();
    mountHtml("below");
    return graph.destroy;
  },
};

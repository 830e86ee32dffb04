// A browser with no Chinese font asks the kernel for ours, once, and then the whole page can use it.
function lacksChinese() {
  const drawn = (character) => {
    const ctx = Object.assign(document.createElement("canvas"), { width: 24, height: 24 }).getContext("2d");
    ctx.font = '20px "Noto Sans SC", sans-serif';
    ctx.fillText(character, 0, 20);
    return ctx.canvas.toDataURL();
  };
  return drawn("设") === drawn("词"); // two identical empty boxes
}

function ensureFont(model) {
  const state = (globalThis.wsdlibFont ??= { askedAt: -Infinity });
  model.on("msg:custom", async (message, [bytes]) => {
    if (message.type !== "font" || state.loaded) return;
    state.loaded = true;
    document.fonts.add(await new FontFace("Noto Sans SC", bytes).load());
    for (const role of ["content", "ui", "code"]) {
      const name = `--jp-${role}-font-family`;
      const current = getComputedStyle(document.body).getPropertyValue(name) || "sans-serif";
      document.body.style.setProperty(name, `${current}, "Noto Sans SC"`);
    }
    // Chromium remembers words that it has drawn as boxes, until their font settings change.
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = '* { font-feature-settings: "kern" !important; }';
    dispatchEvent(new Event("wsdlib-font"));
  });
  // A request is lost if its kernel restarts, so a later widget may ask again.
  if (!state.loaded && performance.now() - state.askedAt > 10000 && lacksChinese()) {
    state.askedAt = performance.now();
    model.send({ type: "font" });
  }
}

// Change only what differs. That spares the browser most of its layout, and keeps the keyboard's focus.
function patch(old, next) {
  const same = old.nodeName === next.nodeName && old.childNodes.length === next.childNodes.length;
  if (!same || old.attributes?.length !== next.attributes?.length) return old.replaceWith(next);
  if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  for (const { name, value } of next.attributes ?? []) {
    if (!old.hasAttribute(name)) return old.replaceWith(next);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const children = [...next.childNodes];
  [...old.childNodes].forEach((child, i) => child.isEqualNode(children[i]) || patch(child, children[i]));
}

// Shows HTML that Python has escaped, and reports clicks on its [data-action] elements.
export default {
  render({ model, el }) {
    ensureFont(model);
    el.classList.add("wsd-view");
    el.appendChild(document.createElement("div"));
    const show = () => patch(el.firstChild, Object.assign(document.createElement("div"), { innerHTML: model.get("html") }));
    model.on("change:html", show);
    el.addEventListener("click", (event) => {
      const data = event.target.closest("[data-action]")?.dataset;
      if (data) model.send({ type: "click", action: data.action, value: JSON.parse(data.value) });
    });
    show();
  },
};

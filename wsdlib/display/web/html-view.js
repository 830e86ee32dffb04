// Shows HTML that Python has escaped, and reports clicks on its [data-action] elements.
export default {
  render({ model, el }) {
    ensureFont(model);
    el.classList.add("wsd-view");
    const show = () => (el.innerHTML = model.get("html"));
    model.on("change:html", show);
    el.addEventListener("click", (event) => {
      const data = event.target.closest("[data-action]")?.dataset;
      if (data) model.send({ type: "click", action: data.action, value: JSON.parse(data.value) });
    });
    show();
  },
};

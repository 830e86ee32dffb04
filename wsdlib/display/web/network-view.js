export default {
  render({ model, el }) {
    ensureFont(model);
    const view = mountNetwork(el, (position) => model.send({ type: "click", action: "word", value: position }));
    const show = () => model.get("picture") && view.show(JSON.parse(model.get("picture")));
    model.on("change:picture", show);
    addEventListener("wsdlib-font", view.redraw);
    show();
    return () => {
      removeEventListener("wsdlib-font", view.redraw);
      view.destroy();
    };
  },
};

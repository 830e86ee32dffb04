// A JupyterLab extension, small enough to need no build. A saved widget has lost its kernel, and JupyterLab
// would show "model not found". Ours were saved with a still picture, so we show that.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const element = (name, properties) => Object.assign(document.createElement(name), properties);
  const hint = () => element("div", {
    className: "wsd-still-hint",
    textContent: "A still picture. To bring it to life, choose Run ▸ Run All Cells.",
    style: "font-size: 12px; color: var(--jp-ui-font-color2)",
  });

  function showStill(renderer, { data }) {
    if (renderer.isDisposed || renderer.widgets.length) return; // it is alive
    const src = `data:image/png;base64,${data["image/png"]}`;
    const picture = () => element("img", { src, alt: data["text/plain"], style: "max-width: 100%" });
    renderer.node.replaceChildren(...(data["image/png"] ? [picture(), hint()] : []));
  }

  function mend(renderer, type) {
    const render = renderer.renderModel.bind(renderer);
    renderer.renderModel = async (model) => {
      const { data, metadata } = model;
      if (type !== WIDGET) {
        await render(model);
        if (metadata.wsdlib?.live || data[WIDGET]) renderer.node.append(hint());
      } else if (data["image/png"] || !data["text/plain"]) { // the second is the blank widget of `begin()`
        const waiting = setTimeout(showStill, 1000, renderer, model); // for a kernel that never starts
        await render(model);
        clearTimeout(waiting);
        showStill(renderer, model);
      } else await render(model);
    };
    return renderer;
  }

  const plugin = {
    id: "wsdlib:stills",
    autoStart: true,
    activate: (app) => app.docRegistry.addWidgetExtension("Notebook", {
      createNew({ content: { rendermime } }) {
        const create = rendermime.createRenderer.bind(rendermime);
        rendermime.createRenderer = (type) => ([WIDGET, "image/png"].includes(type) ? mend(create(type), type) : create(type));
      },
    }),
  };
  // What JupyterLab asks of a prebuilt extension
  (window._JUPYTERLAB ??= {}).wsdlib = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();

// Shows what network.py sends, and updates it in place: no physics, so nothing moves or flickers.
const FONTS = '"Noto Sans SC", sans-serif';

function traceOutline(ctx, { outline, x, y, width, height }) {
  const [w, h] = [width / 2, height / 2];
  ctx.beginPath();
  if (outline === "ellipse") ctx.ellipse(x, y, w, h, 0, 0, 2 * Math.PI);
  if (outline === "box") ctx.roundRect(x - w, y - h, width, height, 4);
  if (outline === "hexagon") {
    const corners = [[-w, 0], [14 - w, -h], [w - 14, -h], [w, 0], [w - 14, h], [14 - w, h]];
    for (const [dx, dy] of corners) ctx.lineTo(x + dx, y + dy);
    ctx.closePath();
  }
}

// vis-network writes a hexagon's label outside it, and in one font size, so we paint the nodes ourselves.
function paint(ctx, look) {
  ctx.save();
  traceOutline(ctx, look);
  Object.assign(ctx, { fillStyle: look.fill, strokeStyle: look.border, lineWidth: look.border_width });
  ctx.fill();
  ctx.stroke();
  Object.assign(ctx, { fillStyle: look.ink, textAlign: "center", textBaseline: "middle" });
  for (const [text, size, offset] of look.texts) {
    ctx.font = `${size}px ${FONTS}`;
    ctx.fillText(text, look.x, look.y + offset + 1, look.width);
  }
  ctx.restore();
}

// Touch a DataSet only for items that come or go: any change to it makes vis-network rebuild much of its state.
function keepOnly(dataset, items) {
  const wanted = new Set(items.map((item) => item.id));
  const gone = dataset.getIds().filter((id) => !wanted.has(id));
  const added = items.filter((item) => !dataset.get(item.id));
  if (gone.length) dataset.remove(gone);
  if (added.length) dataset.add(added);
}

function mountNetwork(parent, onClick, largestZoom = 1.15) {
  const frame = parent.appendChild(document.createElement("div"));
  frame.className = "wsd-network";
  frame.setAttribute("role", "img");
  const [nodes, edges, looks] = [new vis.DataSet(), new vis.DataSet(), new Map()];
  const ctxRenderer = ({ ctx, id }) => {
    const look = looks.get(id);
    return { drawNode: () => paint(ctx, look), nodeDimensions: { width: look.width, height: look.height } };
  };
  const network = new vis.Network(frame, { nodes, edges }, {
    autoResize: false,
    physics: false,
    layout: { improvedLayout: false },
    nodes: { shape: "custom", ctxRenderer },
    edges: { smooth: { type: "cubicBezier" }, arrows: { to: { scaleFactor: 0.6 } }, selectionWidth: 0 },
    interaction: { dragNodes: false, dragView: false, zoomView: false, hover: true, tooltipDelay: 120 },
  });
  network.on("click", ({ nodes: [id] }) => {
    network.unselectAll();
    if (id !== undefined) onClick(looks.get(id).position);
  });

  let picture, fitted;
  const fit = () => {
    const room = frame.clientWidth;
    const key = picture && `${room} ${picture.width} ${picture.height}`;
    if (!room || key === fitted) return;
    fitted = key;
    const scale = Math.min(largestZoom, room / picture.width);
    frame.style.height = `${Math.ceil(picture.height * scale)}px`;
    network.setSize(`${room}px`, frame.style.height);
    network.moveTo({ position: { x: picture.width / 2, y: picture.height / 2 }, scale });
    network.redraw();
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(frame);

  return {
    show(next) {
      picture = next;
      for (const { id, look } of next.nodes) looks.set(id, look);
      keepOnly(nodes, next.nodes.map(({ id, x, y }) => ({ id, x, y })));
      keepOnly(edges, next.edges.map(({ id, from, to }) => ({ id, from, to })));
      for (const { id, x, y, title } of next.nodes) {
        Object.assign(network.body.nodes[id], { x, y }).options.title = title;
      }
      for (const { id, bends, width, color, dashes, title, arrows } of next.edges) {
        const edge = network.body.edges[id];
        edge.setOptions({ width, color, dashes, title, arrows: { to: { enabled: !!arrows } } });
        edge.edgeType._getViaCoordinates = () => bends; // Python's curve, which the matplotlib twin draws too
      }
      frame.setAttribute("aria-label", next.summary);
      fit();
      network.body.emitter.emit("_requestRedraw"); // once, in the next frame
    },
    redraw: () => network.redraw(),
    destroy() {
      observer.disconnect();
      network.destroy();
    },
  };
}

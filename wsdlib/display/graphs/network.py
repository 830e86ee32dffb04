"""A picture as a pyvis network, and as one self-contained web page."""

import base64
import json
from functools import cache
from importlib.resources import files

from pyvis.network import Network

from ..style import FONT, font_subset, web_asset
from .shapes import Picture


def to_pyvis(picture: Picture) -> Network:
    """Nodes are keyed by number, so repeated words stay apart. `from_nx` would merge them and lose the weights."""
    network = Network(directed=any(line.arrow for line in picture.lines), cdn_resources="in_line")
    for shape in picture.shapes:
        label = "\n".join(text for text, _, _ in shape.texts)
        look = shape._asdict()
        del look["tooltip"]
        network.add_node(shape.id, label, shape.outline, x=shape.x, y=shape.y, title=shape.tooltip, look=look)
    for line in picture.lines:
        network.add_edge(
            line.start,
            line.end,
            id=f"{line.start}-{line.end}",
            width=round(line.width, 2),
            color={"color": line.colour, "hover": line.colour, "opacity": round(line.opacity, 2)},
            dashes=line.dashed,
            title=line.tooltip,
            bends=[{"x": round(x, 1), "y": round(y, 1)} for x, y in line.bends],
        )
    return network


def payload(picture: Picture) -> str:
    """What web/network.js draws, as JSON."""
    network = to_pyvis(picture)
    about = {"width": picture.width, "height": picture.height, "summary": picture.summary}
    return json.dumps({"nodes": network.nodes, "edges": network.edges, **about}, ensure_ascii=False)


@cache
def script() -> str:
    """pyvis's own copy of vis-network, kept out of the page's globals, and our code that drives it."""
    library = (files("pyvis") / "lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8")
    library = library.partition("//# sourceMappingURL")[0]
    return f"const vis = {{}};\n(function (exports, module) {{\n{library}\n}})(vis, {{}});\n{web_asset('network.js')}"


def page(picture: Picture) -> str:
    data = payload(picture)
    font = base64.b64encode(font_subset(data)).decode()
    escaped = data.replace("<", "\\u003c")  # so that no label can close the script
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Sentence graph</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>@font-face {{ font-family: "{FONT}"; src: url(data:font/woff;base64,{font}); }}
{web_asset("widgets.css")}</style></head>
<body><div id="graph"></div><script type="module">{script()}
await document.fonts.load('16px "{FONT}"');
mountNetwork(document.getElementById("graph"), () => {{}}, 1.8).show({escaped});
</script></body></html>
"""

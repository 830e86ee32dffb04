"""A picture as a matplotlib figure: the network's twin, for saved notebooks and slides."""

from matplotlib.colors import to_rgb
from matplotlib.patches import Ellipse, FancyArrowPatch, FancyBboxPatch, Patch, PathPatch, Polygon
from matplotlib.path import Path

from ..charts import Chart, styled
from ..style import FAINT, INK, printable
from .shapes import Line, Picture, Shape

_POINTS = 0.72  # in one unit of the layout, which is a pixel at 100 dots an inch
_LARGEST_INCHES, _MARGIN = 100, 24


def to_figure(picture: Picture) -> Chart:
    # Blank sides would make a narrow page shrink the text.
    left = max(0, min(s.x - s.width / 2 for s in picture.shapes) - _MARGIN)
    width = min(picture.width, max(s.x + s.width / 2 for s in picture.shapes) + _MARGIN) - left
    shrink = min(1, _LARGEST_INCHES * 100 / max(width, picture.height))
    points = _POINTS * shrink
    with styled(width * shrink / 100, picture.height * shrink / 100) as (chart, axes):
        chart.description = picture.summary
        tooltips = [
            {
                "x": round(s.x - s.width / 2 - left),
                "y": round(s.y - s.height / 2),
                "width": round(s.width),
                "height": round(s.height),
                "text": s.tooltip,
            }
            for s in picture.shapes
        ]
        chart.layout = {"width": round(width), "height": round(picture.height), "tooltips": tooltips}
        chart.set_layout_engine("none")
        axes.set(xlim=(left, left + width), ylim=(picture.height, 0), position=(0, 0, 1, 1))
        axes.set_axis_off()
        shapes = {shape.id: shape for shape in picture.shapes}
        outlines = {shape.id: _outline(shape, points) for shape in picture.shapes}
        for line in picture.lines:
            axes.add_artist(_curve(line, shapes, outlines[line.end], points))
        for shape in picture.shapes:
            axes.add_artist(outlines[shape.id])
            for text, size, offset in shape.texts:
                place = {
                    "ha": "center",
                    "va": "center_baseline",
                    "fontsize": size * points,
                    "color": FAINT if shape.faint else INK,
                }
                axes.text(shape.x, shape.y + offset, printable(text), place)
    return chart


def _outline(shape: Shape, points: float) -> Patch:
    x, y, w, h = shape.x, shape.y, shape.width / 2, shape.height / 2
    patch: Patch
    if shape.outline == "ellipse":
        patch = Ellipse((x, y), 2 * w, 2 * h)
    elif shape.outline == "hexagon":
        corners = (-w, 0), (12 - w, -h), (w - 12, -h), (w, 0), (w - 12, h), (12 - w, h)
        patch = Polygon([(x + dx, y + dy) for dx, dy in corners])
    else:
        patch = FancyBboxPatch((x - w, y - h), 2 * w, 2 * h, "round,pad=0,rounding_size=4")
    fill = [
        1 - shape.tint * (1 - part) for part in to_rgb(shape.colour)
    ]  # opaque, so that no line crosses the text
    border = shape.border * points * (shape.outline != "text")
    patch.set(facecolor=fill, edgecolor=shape.colour, linewidth=border, zorder=2)
    return patch


def _curve(line: Line, shapes: dict[int, Shape], end_outline: Patch, points: float) -> Patch:
    start, end = shapes[line.start], shapes[line.end]
    patch: Patch
    if start is end:
        patch = Ellipse((start.x + start.width / 2, start.y - start.height / 2), 34, 34, fill=False)
    elif line.arrow:
        # arc3 bends to the left of the chord by this share of its length.
        dx, dy = end.x - start.x, end.y - start.y
        (x, y), _ = line.bends
        rad = 1.5 * ((y - start.y) * dx - (x - start.x) * dy) / (dx * dx + dy * dy)
        style = {"arrowstyle": "-|>", "connectionstyle": f"arc3,rad={rad}", "mutation_scale": 15 * points}
        patch = FancyArrowPatch((start.x, start.y), (end.x, end.y), patchB=end_outline, **style)  # type: ignore[arg-type]
    else:
        vertices = [(start.x, start.y), *line.bends, (end.x, end.y)]
        patch = PathPatch(Path(vertices, [Path.MOVETO, *[Path.CURVE4] * 3]), fill=False)
    patch.set(
        color=line.colour,
        alpha=line.opacity,
        linewidth=line.width * points,
        linestyle="--" if line.dashed else "-",
    )
    return patch

"""A drawing as SVG."""

from __future__ import annotations

from html import escape

from azul_records.core.words import MAKERS_MARK
from azul_records.view.drawing import Drawing, Mark, Shape, Text, drawing_of
from azul_records.view.scene import Scene


def _element(item: Mark) -> str:
    if isinstance(item, Text):
        return (
            f'<text x="{item.x:.1f}" y="{item.y:.1f}" font-size="{item.size}" fill="{item.color}" '
            f'text-anchor="{item.anchor}">{escape(item.text)}</text>'
        )
    if isinstance(item, Shape):
        return f'<polygon points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in item.corners)}" fill="{item.fill}"/>'
    outline = f' stroke="{item.outline}" stroke-width="{item.stroke}"' if item.outline else ""
    return (
        f'<rect x="{item.left:.1f}" y="{item.top:.1f}" width="{item.width}" height="{item.height}" '
        f'rx="{item.radius}" fill="{item.fill or "none"}"{outline}/>'
    )


def drawing_svg(drawing: Drawing, title: str) -> str:
    """Returns a drawing as SVG."""
    size = f'width="{drawing.width}" height="{drawing.height}" viewBox="0 0 {drawing.width} {drawing.height}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
        'font-family="sans-serif" style="max-width:100%;height:auto">'
    )
    head = [opening, f"<title>{escape(title)}</title>", f"<!-- {MAKERS_MARK} -->"]
    return "\n".join([*head, *map(_element, drawing.marks), "</svg>\n"])


def scene_svg(scene: Scene, title: str) -> str:
    """Returns a scene as SVG."""
    return drawing_svg(drawing_of(scene), title)

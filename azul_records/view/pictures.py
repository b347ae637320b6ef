"""Drawings as PNG and GIF."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from azul_records import games
from azul_records.core.words import MAKERS_MARK
from azul_records.view.drawing import Drawing, Rectangle, Text, drawing_of
from azul_records.view.fonts import font_runs
from azul_records.view.frame import Frame

_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_MILLISECONDS = {"move": 900, "deal": 1200}


@lru_cache(maxsize=512)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def _write(draw: ImageDraw.ImageDraw, item: Text, zoom: int) -> None:
    runs = [(piece, _font(file, item.size * zoom)) for piece, file in font_runs(item.text)]
    width = sum(font.getlength(piece) for piece, font in runs)
    left = item.x * zoom - width * _SHARE_BEFORE_ANCHOR[item.anchor]
    for piece, font in runs:
        draw.text((left, item.y * zoom), piece, item.color, font, "ls")
        left += font.getlength(piece)


def _painted(drawing: Drawing, scale: int) -> Image.Image:
    """Drawn at twice the scale and reduced, since Pillow does not smooth edges."""
    zoom = 2 * scale
    image = Image.new("RGB", (drawing.width * zoom, drawing.height * zoom))
    draw = ImageDraw.Draw(image)
    for item in drawing.marks:
        if isinstance(item, Text):
            _write(draw, item, zoom)
        elif isinstance(item, Rectangle):
            corners = [
                round(value * zoom) for value in (item.left, item.top, item.left + item.width, item.top + item.height)
            ]
            draw.rounded_rectangle(corners, item.radius * zoom, item.fill, item.outline, round(item.stroke * zoom))
        else:
            draw.polygon([(x * zoom, y * zoom) for x, y in item.corners], item.fill)
    return image.reduce(2)


def drawing_png(drawing: Drawing) -> bytes:
    """Returns a drawing as PNG, at twice its size."""
    notes = PngInfo()
    notes.add_text("Software", MAKERS_MARK)
    file = io.BytesIO()
    _painted(drawing, 2).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def game_gif(frames: Sequence[Frame]) -> bytes:
    """Returns the deals, moves, scorings and faults, without the single tiles."""
    shown = [frame for frame in frames if frame.kind not in ("tile", "floor", "bonus")]
    lines = max(len(shown[0].position.boards) + 2, 5)

    def painted(frame: Frame) -> Image.Image:
        return _painted(
            drawing_of(games.of(frame.position).view.lay_out(frame.position, frame.marks), frame.caption, lines), 1
        )

    samples = [painted(shown[at * (len(shown) - 1) // 3]) for at in range(4)]
    sheet = Image.new("RGB", (samples[0].width, 4 * samples[0].height))
    for place, sample in enumerate(samples):
        sheet.paste(sample, (0, place * sample.height))
    colors = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)  # one palette, so that a frame stores only what changed
    first, *others = (painted(frame).quantize(palette=colors, dither=Image.Dither.NONE) for frame in shown)
    pauses = [*(_MILLISECONDS.get(frame.kind, 2500) for frame in shown[:-1]), 6000]
    file = io.BytesIO()
    duration = pauses if others else 6000
    first.save(file, "GIF", save_all=True, append_images=others, duration=duration, loop=0, comment=MAKERS_MARK)
    return file.getvalue()

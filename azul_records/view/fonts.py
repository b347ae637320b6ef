"""Find installed fonts for players' names in any script."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from matplotlib import font_manager

from azul_records.core.words import printable

_BASE_FONT = "DejaVu Sans"


@lru_cache(maxsize=32)
def fonts_for(characters: frozenset[str]) -> tuple[list[str], str]:
    """Installed font families that cover the characters, and the characters that none has."""

    def uncovered(wanted: set[str], path: str) -> set[str]:
        glyphs = font_manager.get_font(path).get_charmap()
        return {character for character in wanted if ord(character) not in glyphs}

    families = [_BASE_FONT]
    missing = uncovered(set(characters), font_manager.findfont(_BASE_FONT))
    upright = [font for font in font_manager.fontManager.ttflist if font.style == "normal" and font.weight == 400]
    for font in sorted(upright, key=lambda font: ("Sans" not in font.name, font.name)) if missing else ():
        if missing and "Last Resort" not in font.name and font.name not in families:
            try:
                left = uncovered(missing, font.fname)
            except (OSError, RuntimeError):
                continue
            if left != missing:
                families.append(font.name)
            missing = left
    return families, "".join(sorted(missing))


def characters_of(texts: Iterable[str]) -> frozenset[str]:
    """Returns the characters of those texts that may need another font."""
    return frozenset(character for text in texts if not text.isascii() for character in printable(text))


def font_runs(text: str) -> list[tuple[str, str]]:
    """Returns a short text in pieces, each with the file of a font that has its characters."""
    return [("".join(piece), file) for file, piece in groupby(text, _font_file)]


@lru_cache(maxsize=4096)
def _font_file(character: str) -> str:
    return file_of(fonts_for(characters_of([character]))[0][-1])


def file_of(family: str, weight: str = "normal") -> str:
    """Returns the file of an installed family's upright font."""
    font = font_manager.FontProperties(
        family=[family], style="normal", variant="normal", weight=weight, stretch="normal"
    )
    return str(font_manager.findfont(font))

"""How values and names are written in charts, tables and sentences."""

from __future__ import annotations

from collections.abc import Callable

from azul_records.core.words import fitted, printable

Style = Callable[[float], str]


def name_label(name: str, width: int = 40) -> str:
    """Returns a player's name, harmless and at most so wide."""
    return fitted(printable(name), width, "…").strip() or "(no name)"


def _typeset(text: str) -> str:
    is_zero = not text.strip("+-0.%")
    return text.lstrip("+-") if is_zero else text.replace("-", "−")


def points(value: float) -> str:
    """Returns a number with one decimal: "12.3"."""
    return _typeset(f"{value:,.1f}")


def fine(value: float) -> str:
    """Returns a number with two decimals: "1.23"."""
    return _typeset(f"{value:.2f}")


def signed(value: float) -> str:
    """Returns a number with its sign and one decimal: "+1.2"."""
    return _typeset(f"{value:+.1f}")


def signed_whole(value: float) -> str:
    """Returns a whole number with its sign: "+12"."""
    return _typeset(f"{value:+.0f}")


def share(value: float) -> str:
    """Returns "12%", with a decimal where it would round to none or all."""
    is_near_an_end = 0 < value < 0.0095 or 0.9905 < value < 1
    return _typeset(f"{value:.1%}" if is_near_an_end else f"{value:.0%}")


def better_or_worse(value: float) -> str:
    """Returns "1.2 better", "1.2 worse" or "level"."""
    size = points(abs(value))
    if size == points(0):
        return "level"
    return f"{size} {'better' if value > 0 else 'worse'}"


def points_better(value: float) -> str:
    """Returns words such as "1.2 points better" or "0.4 points worse"."""
    size = points(abs(value))
    if size == points(0):
        return "no better or worse"
    return f"{size} points {'better' if value > 0 else 'worse'}"


def lost(value: float) -> str:
    """Returns a negative number without its sign: "12.3"."""
    return points(-value)


def in_100(value: float) -> str:
    """Returns a change of a share as so many in 100: "+12"."""
    return signed_whole(100 * value)

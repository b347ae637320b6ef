"""Why players go wrong. Each reviewed mistake has one of these causes, in any game."""

from __future__ import annotations

from typing import NamedTuple


class Cause(NamedTuple):
    """`kind` is its wider class. `habit` names it, and `advice` says what to look for at the table."""

    kind: str
    habit: str
    advice: str


CAUSES = {
    "overflow": Cause("floor", "Taking more than fits", "Count the free spaces before you take a heap."),
    "stuck": Cause(
        "floor",
        "Leaving yourself tiles that you cannot place",
        "Look for a color that is piling up, and count the turns to see who must take it.",
    ),
    "gift": Cause(
        "gift", "Leaving an opponent what they need", "Before you move, see what the next player is waiting for."
    ),
    "rescue": Cause(
        "gift",
        "Letting an opponent off",
        "See which color an opponent has no room for, and leave it for them.",
    ),
    "missed": Cause(
        "wall", "Passing up what you need", "Take what you need while it is there, above all when it is the last."
    ),
    "placement": Cause("wall", "Choosing a poor place", "Before you choose a place, see what it touches and leads to."),
    "unfinished": Cause(
        "later", "Starting what you cannot finish", "Before you start on a color, count how many are still to be had."
    ),
    "haul": Cause("later", "Taking less than you could", "Compare what each take brings with what you can use."),
    "waste": Cause(
        "later", "Spending more than you must", "Count what a move uses up, and what that could have bought."
    ),
    "glazier": Cause(
        "later",
        "Losing strips from the glazier's reach",
        "Work from left to right: each strip that the glazier passes takes a turn to win back.",
    ),
    "marker": Cause("marker", "Misjudging the marker", "Weigh the next round's first pick against its price."),
    "ending": Cause(
        "ending", "Misjudging the end", "When the game can end, add up everybody's final score before you move."
    ),
    "other": Cause("later", "No single cause", "Step through the better line, and compare the boards at its end."),
}
UNEXPLAINED = "other"

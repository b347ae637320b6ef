"""What a person enters of the base game: deals with their special factories, and the columns of a gray wall."""

from __future__ import annotations

from random import Random

from azul_records.core.drafting import factory_count
from azul_records.core.errors import IllegalMove
from azul_records.core.record import Document
from azul_records.core.words import sentence_case
from azul_records.games.classic.play.bots import greedy_column
from azul_records.games.classic.referee.half_tiled import Pause, first_pause
from azul_records.games.classic.rules.dealing import start_round
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.specials import KINDS, PLUS, effect_of
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS
from azul_records.games.classic.view.layout import cell_part
from azul_records.view.entering import GameEntering
from azul_records.view.marks import Marks, in_style
from azul_records.view.pieces import board_panel_name, pictured
from azul_records.view.prompts import Answers, Field, Prompt, buttons
from azul_records.view.scene import Choice

WALLS = {"standard": "Colored", "gray": "Gray", "crystal-1": "Crystal Mosaic 1", "crystal-2": "Crystal Mosaic 2"}


class _Entering(GameEntering[ClassicPosition]):
    settings = (
        Field("wall", "Wall", "standard", WALLS),
        Field("factories", "Factories", "plain", {"plain": "Plain", "special": "Special"}),
    )

    def check_part_of_deal(self, position: ClassicPosition, tiles: str, wanted: int) -> None:
        position.supply.after_deal(tiles, factory_count(len(position.boards)), position.rules, whole=False)

    def deal(self, position: ClassicPosition, answers: Answers) -> Document:
        fields = super().deal(position, answers)
        if position.rules.has_special_factories:
            fields["special"] = _specials(start_round(position, fields["factories"]), answers)
        return fields

    def scoring(self, position: ClassicPosition, answers: Answers) -> Document:
        if not position.rules.chooses_columns:
            return {}
        columns: list[list[int | None]] = [[None] * 5 for _ in position.boards]
        while pause := first_pause(position, columns):
            columns[pause.seat - 1][pause.row - 1] = int(answers.to(_column_prompt(pause)))
        return {"columns": columns}


def _specials(dealt: ClassicPosition, answers: Answers) -> dict[str, str]:
    seats = len(dealt.boards)
    plain = [str(number) for number in range(1, factory_count(seats) + 1)]
    kinds = list(KINDS)
    special: dict[str, str] = {}
    for count in range(1, seats + 1):
        places = [Choice(number, (f"factory{number}/plate",)) for number in plain]
        number = answers.to(Prompt([f"Tap special factory {count} of {seats}."], dealt, choices=places))
        marks = Marks(styles=((f"factory{number}/plate", "source"),))
        offer = buttons({kind: _kind_button(kind) for kind in kinds})
        kind = answers.to(Prompt([f"What does factory {number} do?"], dealt, marks, choices=offer))
        plain.remove(number)
        kinds.remove(kind)
        if kind == PLUS and dealt.supply.total:
            colors = "".join(color for color in COLORS if _can_draw(dealt.supply, color))
            kind += "-" + answers.to(Prompt([f"Tap the fifth tile of factory {number}."], dealt, marks, colors))
        special[number] = kind
    return dict(sorted(special.items()))


def _kind_button(kind: str) -> str:
    word, _, color = kind.partition("-")
    words = sentence_case(effect_of(kind))
    return pictured(words, word.capitalize(), color) if color else word.capitalize()


def _can_draw(supply: Supply, color: str) -> bool:
    try:
        supply.after_added_tile(color)
    except IllegalMove:
        return False
    return True


def _column_prompt(pause: Pause) -> Prompt:
    position = pause.position
    board = position.boards[pause.seat - 1]
    color = COLOR_NAMES[board.lines[pause.row - 1][0]]
    text = [f"{position.names[pause.seat - 1]}: in which column does the {color} tile of line {pause.row} go?"]
    cells = {str(column): cell_part(pause.row, column) for column in pause.legal}
    marks = Marks(pause.seat, ((f"line{pause.row}", "source"), *in_style("option", cells.values())))
    choices = [Choice(name, (f"{board_panel_name(pause.seat)}/{cell}",)) for name, cell in cells.items()]
    # The same seed each time, since the tiling is gone through again for each of the person's answers.
    best = greedy_column(board.wall, pause.row, pause.legal, Random(0))
    return Prompt(text, position, marks, choices=choices, seat=pause.seat, suggested=str(best))


ENTERING = _Entering()

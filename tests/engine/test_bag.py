"""What the two-player evaluation makes of the bag."""

import pytest
from msgspec.structs import replace

from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import pack
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.position import opening
from azul_records.games.classic.rules.ruleset import OFFICIAL
from azul_records.games.classic.rules.supply import Supply


@pytest.mark.parametrize("seat", [0, 1])
def test_a_column_that_lacks_blue_is_worth_less_when_the_last_deal_has_none(seat):
    # Two more blues on line 3 would fill the third column. The rival has blue in every row that is near to full.
    needy = Board(lines=("", "", "B", "", ""), wall=("BYRK.", ".BYR.", ".W.Y.", "..W..", "..K.."), score=30)
    rival = Board(wall=("BYRK.", "WBY..", "KWB..", "...B.", "....."), score=30)
    boards = (needy, rival) if seat == 0 else (rival, needy)
    drafted = replace(opening(OFFICIAL, [""] * 2), boards=boards, phase="tiling", round=4, marker_holder=1)
    without, plenty = (
        thread_searcher(2).margin(pack(replace(drafted, supply=Supply(bag))), seat)
        for bag in ((0, 5, 5, 5, 5), (4, 4, 4, 4, 4))
    )
    assert plenty > without + 3

"""The first release's engine as an outside player: python release_bot.py ITS_CHECKOUT SECONDS"""

import json
import sys

sys.path.insert(0, sys.argv[1])  # so the imports below follow that release's layout

from azul_records.engine.searcher import thread_searcher
from azul_records.engine.state import move_of, pack
from azul_records.rules.board import Board
from azul_records.rules.position import Position
from msgspec.structs import replace

searcher = thread_searcher()
for line in sys.stdin:
    told = json.loads(line)["position"]
    position = replace(
        Position.start(len(told["boards"])),
        boards=tuple(Board(**board) for board in told["boards"]),
        **{key: told[key] for key in ("factories", "center", "player", "marker_holder")},
    )
    print(move_of(searcher.think(pack(position), 2**60, seconds=float(sys.argv[2])).moves[0].code), flush=True)

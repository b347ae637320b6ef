"""An earlier release's engine as an outside player: python release_bot.py ITS_CHECKOUT SEATS SECONDS"""

import json
import sys

sys.path.insert(0, sys.argv[1])  # so the imports below are that release's

from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import move_of, pack
from azul_records.games.classic.rules.code_reading import parse_code

searcher = thread_searcher(int(sys.argv[2]))
for line in sys.stdin:
    position = parse_code(json.loads(line)["position"]["code"])
    print(move_of(searcher.think(pack(position), 2**60, seconds=float(sys.argv[3])).moves[0].code), flush=True)

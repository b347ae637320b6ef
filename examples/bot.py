"""An outside player for `simulate --player "cmd:python examples/bot.py"`: it prefers short lines to the floor."""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    print(min(request["legal"], key=lambda choice: str(choice)[-1]), flush=True)

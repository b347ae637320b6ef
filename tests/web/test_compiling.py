import os
import subprocess
import sys


def test_a_compiler_ends_with_the_board_that_started_it(tmp_path):
    command = [sys.executable, "-m", "azul_records.web.compiling", "classic", "4"]
    ended = subprocess.run(
        command, input=b"", capture_output=True, env={**os.environ, "AZUL_RECORDS_CACHE": str(tmp_path)}
    )
    assert (ended.returncode, ended.stderr) == (1, b"") and not list(tmp_path.rglob("*.nbc"))

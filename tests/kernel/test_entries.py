"""`tests/browser/test_engines.py` holds the page's WebAssembly to the same answers."""

import json
import os
import subprocess
import sys
from pathlib import Path


def test_every_entry_gives_the_same_answers_compiled_as_uncompiled():
    command = [sys.executable, Path(__file__).with_name("engine_samples.py")]
    compiled, plain = (
        json.loads(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": off}))
        for off in "01"
    )
    assert compiled == plain

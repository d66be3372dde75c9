"""Runs a command with a terminal as its standard error, and prints what that shows, a line for each
state. The input is held back until something is shown, so the work is long on any machine.

    watch_terminal.py INPUT COMMAND...
"""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

screen, terminal = os.openpty()
command = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stderr=terminal)
os.close(terminal)
shown = os.read(screen, 4096)
command.communicate(Path(sys.argv[1]).read_bytes())
# A terminal that nobody holds open gives an error, not an end of file.
with contextlib.suppress(OSError):
    while more := os.read(screen, 4096):
        shown += more
for state in shown.decode().split("\r"):
    print(f"[{state.strip()}]" if state else "")
sys.exit(command.returncode)

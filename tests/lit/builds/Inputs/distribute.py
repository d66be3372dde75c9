#!/usr/bin/env python3
"""A distributor for ThinLTO, which runs each of the linker's jobs as a process."""

import json
import subprocess
import sys
from pathlib import Path

work = json.loads(Path(sys.argv[-1]).read_text())
for job in work["jobs"]:
    subprocess.run([*work["common"]["args"], *job["args"]], check=True)

"""Runs a shell command with distcc set to compile on a server of its own, and prints the server's log.

    with_distccd.py INSTALLATION COMMAND

The server listens on loopback, and runs nothing but a copy of the installation's jlc. The command
finds that copy on its PATH.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

LOOPBACK = "127.0.0.1"
SECONDS_ALLOWED = 120


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def copy_compiler(installation: Path, folder: Path) -> None:
    for part in ("bin/jlc", "lib/jlm-pass-plugin.so"):
        (folder / part).parent.mkdir()
        shutil.copy(installation / part, folder / part)
    (folder / "commands").write_text(f"{folder}/bin/jlc\n")
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)
    (folder / "tmp").mkdir()
    (folder / "tmp").chmod(0o1777)


def run_with_server(folder: Path, command: str) -> int:
    port = free_port()
    environment = os.environ | {
        "PATH": f"{folder}/bin:{os.environ['PATH']}",
        "TMPDIR": str(folder / "tmp"),
        "DISTCC_CMDLIST": str(folder / "commands"),
        "DISTCC_DIR": str(folder),
        "DISTCC_HOSTS": f"{LOOPBACK}:{port}",
        "DISTCC_FALLBACK": "0",
    }
    server = subprocess.Popen(
        ["distccd", "--daemon", "--no-detach", "--jobs=1", f"--listen={LOOPBACK}", f"--port={port}"]
        + [f"--allow={LOOPBACK}", "--log-stderr", "--log-level=info"],
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        for line in server.stderr:
            print(line, end="")
            if "listening on" in line:
                return subprocess.call(command, shell=True, env=environment, timeout=SECONDS_ALLOWED)
        return 1
    finally:
        server.terminate()
        print(server.communicate(timeout=SECONDS_ALLOWED)[1])


# Started by root, distccd becomes another user, who may reach neither the build nor lit's TMPDIR.
with tempfile.TemporaryDirectory(dir="/tmp") as temporary:
    copy_compiler(Path(sys.argv[1]), Path(temporary))
    sys.exit(run_with_server(Path(temporary), sys.argv[2]))

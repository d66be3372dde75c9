"""The steps from source to a running program, each under a time limit and a memory cap.

Tests and benchmarks build every program the same way and vary only the middle step:

    emit_bitcode -> run_middle -> emit_object -> link -> run
"""

import os
import resource
import shlex
import signal
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

CLANG = "clang-22"
CLANGXX = "clang++-22"
OPT = "opt-22"
LLC = "llc-22"
SIZE = "llvm-size-22"
# What a program that has been through `--parallelize` is linked with.
OPENMP = ("-Wl,--as-needed", "-lomp")

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Limits:
    """What one command may use.

    The cap is on address space. AddressSanitizer reserves terabytes of that, so a program built
    with it needs `memory_bytes=None`.
    """

    seconds: float = 300
    memory_bytes: int | None = 4 << 30
    file_bytes: int = 1 << 30  # For each file that it writes, its standard streams included.


@dataclass(frozen=True)
class Outcome:
    """What a command printed, how it ended and what it cost."""

    command: Command
    status: int  # The exit status, or minus the number of the signal that ended it.
    timed_out: bool
    stdout: str
    stderr: str
    cpu_seconds: float
    peak_bytes: int  # Linux counts from the fork, so this is never below the size of Python itself.

    def ending(self) -> str:
        if self.timed_out:
            return "timed out"
        if self.status < 0:
            return f"died of signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exited with status {self.status}"


class CommandFailed(Exception):
    """A command that had to succeed did not."""

    def __init__(self, outcome: Outcome) -> None:
        summary = f"{shell_line(outcome.command)}\n{outcome.ending()}\n{outcome.stderr}"
        super().__init__(summary.rstrip())
        self.outcome = outcome


def shell_line(command: Command) -> str:
    """The command as it would be typed into a shell."""
    return shlex.join(map(str, command))


def run(command: Command, limits: Limits = Limits()) -> Outcome:
    """Runs and measures a command, however it ends."""
    # Unlike `preexec_fn`, prlimit is safe with threads; it execs, so it does not skew the figures.
    launcher = ["prlimit", "--core=0", f"--fsize={limits.file_bytes}"]
    if limits.memory_bytes is not None:
        launcher.append(f"--as={limits.memory_bytes}")

    with (
        tempfile.TemporaryFile("w+", errors="backslashreplace") as stdout,
        tempfile.TemporaryFile("w+", errors="backslashreplace") as stderr,
    ):
        process = subprocess.Popen(
            [*launcher, "--", *command], stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )
        timed_out, usage = _wait(process, limits.seconds)
        stdout.seek(0)
        stderr.seek(0)
        return Outcome(
            command=command,
            status=process.returncode,
            timed_out=timed_out,
            stdout=stdout.read(),
            stderr=stderr.read(),
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_bytes=usage.ru_maxrss * 1024,
        )


def _wait(process: subprocess.Popen[bytes], seconds: float) -> tuple[bool, resource.struct_rusage]:
    """Waits for a process or kills it. Returns whether time ran out, and what the process used."""
    timed_out = threading.Event()

    def kill() -> None:
        timed_out.set()
        os.kill(process.pid, signal.SIGKILL)

    timer = threading.Timer(seconds, kill)
    timer.start()
    try:
        # Reap only once the timer is gone, or it could kill a new owner of the process id.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    finally:
        timer.cancel()
        timer.join()
    _, wait_status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(wait_status)
    return timed_out.is_set(), usage


def run_checked(command: Command, limits: Limits = Limits()) -> Outcome:
    """Like `run`, but raises `CommandFailed` unless the command succeeds."""
    outcome = run(command, limits)
    if outcome.status != 0:
        raise CommandFailed(outcome)
    return outcome


def compiler_for(source: Path) -> str:
    return CLANG if source.suffix == ".c" else CLANGXX


def emit_bitcode(
    source: Path, output: Path, flags: Sequence[str] = (), *, level: str = "-O2", raw: bool = True
) -> Outcome:
    """Compiles C or C++. Raw bitcode is meant for `level`, but no LLVM pass has run on it."""
    passes = ["-Xclang", "-disable-llvm-passes"] if raw else []
    return run_checked(
        [compiler_for(source), level, *passes, *flags, "-emit-llvm", "-c", source, "-o", output]
    )


def run_middle(middle: Command, bitcode: Path, output: Path, limits: Limits = Limits()) -> Outcome:
    """Runs an optimizer with the habits of `opt`, such as `[OPT, "-O2"]`."""
    return run_checked([*middle, bitcode, "-o", output], limits)


def emit_object(bitcode: Path, output: Path, level: str = "-O2") -> Outcome:
    return run_checked(
        [LLC, level, "-relocation-model=pic", "-filetype=obj", bitcode, "-o", output]
    )


def link(objects: Sequence[Path], output: Path, flags: Sequence[str] = ()) -> Outcome:
    """Links C and C++ alike; a program depends only on the libraries that it uses."""
    libraries = ["-Wl,--as-needed", "-pthread", "-lm"]
    return run_checked([CLANGXX, "-fuse-ld=lld", *flags, *objects, *libraries, "-o", output])


def text_bytes(object_file: Path) -> int:
    """The size of the machine code, which C++ spreads over one section per inline function."""
    listing = run_checked([SIZE, "--format=sysv", object_file]).stdout
    sections = (line.split() for line in listing.splitlines() if line.startswith(".text"))
    return sum(int(size) for _name, size, _address in sections)

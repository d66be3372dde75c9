"""Builds and runs one program in a folder of its own, reusing what earlier runs left there."""

from collections.abc import Callable, Iterable
from pathlib import Path

from tests.programs.cache import cached
from tests.programs.catalog import Program
from tests.support import toolchain
from tests.support.toolchain import Command, Limits, Outcome

# A miscompiled program may loop, or print, for ever.
PROGRAM_LIMITS = Limits(seconds=30, file_bytes=1 << 20)


class Build:
    """The steps for one program. Each adds its command to `commands`, even when it is skipped."""

    def __init__(self, program: Program, work: Path) -> None:
        self.program = program
        self.folder = work / program.name
        self.commands: list[Command] = []

    def bitcode(
        self, name: str, *, level: str = "-O2", raw: bool = True, debug: bool = False
    ) -> Path:
        output = self.folder / f"{name}.bc"
        flags = [*self.program.compiler_flags, *(["-g"] if debug else [])]
        return self._reuse(
            output,
            [*self.program.files, *flags, level, f"{raw=}"],
            lambda: toolchain.emit_bitcode(
                self.program.source, output, flags, level=level, raw=raw
            ),
        )

    def opt(self, flags: Iterable[str], bitcode: Path, name: str, suffix: str = ".bc") -> Path:
        output = self.folder / f"{name}{suffix}"
        command = [toolchain.OPT, *flags]
        return self._reuse(
            output, [*command, bitcode], lambda: toolchain.run_middle(command, bitcode, output)
        )

    def middle(
        self, command: Command, bitcode: Path, name: str, limits: Limits
    ) -> tuple[Path, Outcome]:
        """Runs a middle step afresh, since it is what is being tested or timed."""
        output = self.folder / f"{name}.bc"
        output.unlink(missing_ok=True)
        return output, self._note(toolchain.run_middle(command, bitcode, output, limits))

    def object_file(self, bitcode: Path, level: str = "-O2") -> Path:
        output = bitcode.with_suffix(".o")
        return self._reuse(
            output, [bitcode, level], lambda: toolchain.emit_object(bitcode, output, level)
        )

    def executable(self, object_file: Path) -> Path:
        output = object_file.with_suffix("")
        return self._reuse(output, [object_file], lambda: toolchain.link([object_file], output))

    def run(self, executable: Path, rounds: int | None) -> Outcome:
        """Runs the program, which must succeed."""
        return self._note(self._execute(executable, rounds))

    def reference(self) -> Path:
        """The executable as clang alone builds it, with no optimizer to distrust."""
        output = self.folder / "reference.o"
        source = self.program.source
        compiler = [toolchain.compiler_for(source), "-O0", *self.program.compiler_flags]
        self._reuse(
            output,
            [*compiler, *self.program.files],
            lambda: toolchain.run_checked([*compiler, "-c", source, "-o", output]),
        )
        return self.executable(output)

    def reference_output(self, rounds: int | None) -> str:
        executable = self.reference()
        output = executable.with_suffix(".txt")

        def record() -> Outcome:
            outcome = self._execute(executable, rounds)
            output.write_text(outcome.stdout)
            return outcome

        inputs = [executable, *self.program.arguments(rounds)]
        return self._note(cached(output, inputs, record)).stdout

    def _execute(self, executable: Path, rounds: int | None) -> Outcome:
        return toolchain.run_checked([executable, *self.program.arguments(rounds)], PROGRAM_LIMITS)

    def _reuse(
        self, output: Path, inputs: Iterable[str | Path], step: Callable[[], Outcome]
    ) -> Path:
        self._note(cached(output, inputs, step))
        return output

    def _note(self, outcome: Outcome) -> Outcome:
        self.commands.append(outcome.command)
        return outcome

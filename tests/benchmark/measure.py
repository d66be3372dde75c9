"""Takes the figures of one program.

The speed of a machine drifts, so contenders take turns and the best of several rounds counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tests.benchmark.suites import Comparison, Contender, Figure
from tests.programs.build import Build
from tests.programs.failure import require_equal
from tests.support import toolchain
from tests.support.toolchain import Limits, Outcome

Figures = dict[tuple[Contender, Figure], float]


@dataclass
class Measurement:
    build: Build
    comparisons: Sequence[Comparison]
    jlm_opt: str
    limits: Limits
    rounds: int
    _figures: Figures = field(default_factory=dict, init=False)
    _bitcode: dict[Contender, Path] = field(default_factory=dict, init=False)

    def take(self) -> Figures:
        self._measure_compiles(self._contenders(Figure.COMPILE_TIME, Figure.PEAK_MEMORY))
        self._measure_sizes(self._contenders(Figure.CODE_SIZE))
        self._measure_runs(self._contenders(Figure.RUN_TIME))
        return self._figures

    def _contenders(self, *figures: Figure) -> list[Contender]:
        """Those of which one of the figures is wanted, starting with a rival."""
        pairs = [(each.rival, each.ours) for each in self.comparisons if each.figure in figures]
        return list(dict.fromkeys(contender for pair in pairs for contender in pair))

    def _measure_compiles(self, contenders: list[Contender]) -> None:
        for contender in contenders * self.rounds:
            self._bitcode[contender], outcome = self._run_one_tool(contender, contender.name)
            self._keep_best(contender, Figure.COMPILE_TIME, outcome.cpu_seconds)
            self._keep_best(contender, Figure.PEAK_MEMORY, outcome.peak_bytes)

    def _measure_sizes(self, contenders: list[Contender]) -> None:
        for contender in contenders:
            size = toolchain.text_bytes(self._object_file(contender))
            self._keep_best(contender, Figure.CODE_SIZE, size)

    def _measure_runs(self, contenders: list[Contender]) -> None:
        executables = {each: self.build.executable(self._object_file(each)) for each in contenders}
        expected = None
        for contender in contenders * self.rounds:
            outcome = self.build.run(executables[contender], self.build.program.benchmark_rounds)
            # The first run is LLVM's build, which all the others must agree with.
            expected = outcome.stdout if expected is None else expected
            require_equal(expected, outcome.stdout, contenders[0].name, contender.name)
            self._keep_best(contender, Figure.RUN_TIME, outcome.cpu_seconds)

    def _keep_best(self, contender: Contender, figure: Figure, value: float) -> None:
        self._figures[contender, figure] = min(value, self._figures.get((contender, figure), value))

    def _object_file(self, contender: Contender) -> Path:
        if contender not in self._bitcode:
            self._bitcode[contender] = self._optimize(contender)
        return self.build.object_file(self._bitcode[contender])

    def _optimize(self, contender: Contender) -> Path:
        """Runs a middle step that is not timed, so that opt's part may come from the cache."""
        if not contender.opt_flags:
            return self._run_one_tool(contender, contender.name)[0]
        if contender.jlm_flags:
            bitcode = self._run_one_tool(contender, f"{contender.name}-jlm")[0]
        else:
            bitcode = self._input(contender)
        return self.build.opt(contender.opt_flags, bitcode, contender.name)

    def _run_one_tool(self, contender: Contender, name: str) -> tuple[Path, Outcome]:
        """Runs jlm-opt if the contender has it, and opt otherwise."""
        if contender.jlm_flags:
            # A function that passed through unconverted would flatter the figures.
            command = [self.jlm_opt, "--strict", "-j1", *contender.jlm_flags]
        else:
            command = [toolchain.OPT, *contender.opt_flags]
        return self.build.middle(command, self._input(contender), name, self.limits)

    def _input(self, contender: Contender) -> Path:
        return self.build.bitcode(f"input{contender.clang_level}", level=contender.clang_level)

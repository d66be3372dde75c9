"""Calls the whole module at random, with stale objects, wrong types and calls from callbacks.

It finds the functions, methods and properties by itself, and takes their arguments' types from
their signatures. Any call may raise an exception; the process must live.
"""

import argparse
import contextlib
import gc
import inspect
import os
import random
import re
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import jlm

PROGRAMS = Path(__file__).with_name("programs")
REFUSALS = (jlm.Error, TypeError, ValueError, OverflowError, LookupError, BufferError)
# These start a compiler or native code, whose time nothing bounds. Other tests have them.
LEFT_OUT = {"compile", "compile_source", "load_plugin", "_define_pass", "Program.jit"}
# Most calls are cheap. These are not, or end what the others work on.
WEIGHTS = {
    **dict.fromkeys(("parse", "read", "Program.copy", "Program.write", "Program.lower"), 0.15),
    **dict.fromkeys(("Program.bitcode", "Program.dump", "Program.__str__", "rule"), 0.15),
    **dict.fromkeys(("Program.close", "Program.__exit__", "Program.interpreter"), 0.03),
    **dict.fromkeys(("Program._create", "Function._repr_html_"), 0.1),
    **dict.fromkeys(("Function.walk", "Node.outputs", "Node.inputs", "Node.regions"), 6),
    **dict.fromkeys(("Output.replace_with", "Input.origin=", "Node.remove"), 12),
    **dict.fromkeys(("Program.run", "Program.functions", "Builder._create"), 3),
    "Rule.prove": 0.01,
}
# What a parameter of that name usually gets.
WORDS = {
    "format": ["rvsdg", "tree", "dot", "json", "html"],
    "annotate": ["values", "loops", "memory", "frequencies"],
    "flags": ["nsw", "nuw", "exact", "inbounds", "nnan"],
    "path": ["out.ll", "out.bc", "out.rvsdg", "missing/out.ll"],
    "function": ["main", "spread", "fill", "missing"],
    "name": ["main", "square", "fresh", "other", "third", "f*", "llvm.trap", "", "\udcff", "*"],
    "passes": ["O0", "O1", "O2", "O3", "Os", "normalize", "inline,dead-symbols", "split-states"]
    + ["arguments", "unroll", "points-to", "licm", "random-function", "random-module"] * 2,
}
NUMBERS = [0, 0, 1, 1, 2, 3, 4, 7, 8, 32, 64, 255, -1, -128, 1 << 31, 1 << 63, 1 << 70]
TYPES = [jlm.i1, jlm.i8, jlm.i32, jlm.i64, jlm.f32, jlm.f64, jlm.ptr, jlm.StructType([jlm.i32])]
ENDINGS = (".ret", ".discard", ".__exit__", ".finish", ".jump", ".unreachable", "._create")
POOL_SIZE = 60
CALLS_IN_SCENE = 400


def split(text):
    """At the commas outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "[(") - (character in "])")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def parameters_of(function):
    """Each name, with its type and whether it may be left out."""
    inside = re.match(r"[\w.]*\((.*)\) -> ", function.__doc__)[1]
    parts = [re.match(r"([*\w]+):? ?([^=]*)(=?)", part).groups() for part in split(inside)]
    return [(name, hint.strip(), bool(equals)) for name, hint, equals in parts if name != "*"]


def all_functions():
    for module in (jlm._jlm, jlm.analysis, jlm.steps, jlm.terms):
        for name, value in vars(module).items():
            if inspect.isbuiltin(value):
                yield name if module is jlm._jlm else f"{module.__name__[4:]}.{name}", value
            for member_name, member in vars(value).items() if inspect.isclass(value) else ():
                if isinstance(member, property):
                    yield f"{name}.{member_name}", member.fget
                    if member.fset:
                        yield f"{name}.{member_name}=", member.fset
                elif callable(member) and member_name != "__new__":
                    yield f"{name}.{member_name}", getattr(value, member_name)


class Closer:
    """Garbage that closes a program whenever the collector finds it."""

    def __init__(self, program):
        self.program, self.cycle = program, self

    def __del__(self):
        with contextlib.suppress(jlm.Error):
            self.program.close()


class Caller:
    def __init__(self, seed, is_verbose):
        self.random = random.Random(seed)
        self.is_verbose = is_verbose
        self.functions = {name: f for name, f in all_functions() if name not in LEFT_OUT}
        self.parameters = {name: parameters_of(f) for name, f in self.functions.items()}
        self.texts = [str(jlm.compile(file, ["-g"])) for file in sorted(PROGRAMS.glob("*.c*"))]
        self.pools, self.focus = defaultdict(list), defaultdict(list)
        self.returned, self.refused, self.stale = Counter(), Counter(), 0
        self.depth = 0
        jlm.function_pass("random-function")(lambda f, context: self.be_pass(f, context))
        jlm.module_pass("random-module")(lambda program, context: self.be_pass(program, context))

    def keep(self, value):
        if isinstance(value, dict):
            value = [*value, *value.values()]
        if isinstance(value, (list, tuple)):
            for each in self.random.sample(list(value), min(len(value), 30)):
                self.keep(each)
        elif type(value).__module__.startswith("jlm") and not hasattr(value, "__dict__"):
            for kind in type(value).__mro__[:-1]:
                hint = f"{kind.__module__}.{kind.__name__}"
                self.focus[hint].append(value)
                pool = self.pools[hint]
                pool.append(value)
                if len(pool) > POOL_SIZE:
                    del pool[self.random.randrange(POOL_SIZE // 2)]

    def pick(self, hint):
        """Mostly one that came up since the focus last moved, as those tend to belong together."""
        pool = self.random.random() < 0.92 and self.focus[hint] or self.pools[hint]
        return self.random.choice(pool) if pool else None

    def make(self, name, hint):
        choice = self.random.choice
        if self.random.random() < 0.02:
            return choice([None, 1.5, "x", b"\0", [], self.pick(choice(sorted(self.pools)))])
        outer, _, inner = hint.partition("[")
        parts = split(inner[:-1])
        count = self.random.randrange(4)
        match outer:
            case "Union":
                present = [part for part in parts if part != "jlm.Variable" or self.focus[part]]
                return self.make(name, choice(present + present[:1]))
            case "Optional":
                return self.make(name, parts[0]) if count else None
            case "List":
                return [self.make(name, parts[0]) for _ in range(count)]
            case "Tuple":
                return tuple(self.make(name, part) for part in parts)
            case "Dict" | "Mapping":
                return {choice(NUMBERS): self.make(name, parts[1]) for _ in range(count)}
            case "Callable":
                return self.be_callback
            case "str" | "os.PathLike" | "bytes" if name == "contents":
                text = choice(self.texts)
                return text if count else text[: self.random.randrange(len(text))]
            case "str" | "os.PathLike":
                return choice(WORDS.get(name, WORDS["passes"]))
            case "int" | "float":
                return 2.5 if outer == "float" and count == 0 else choice(NUMBERS)
            case "bool":
                return count == 0
        return self.pick(hint)

    def arguments_for(self, name):
        positional, keywords = [], {}
        for parameter, hint, is_optional in self.parameters[name]:
            if parameter == "*args":
                extra = [1, 5, bytearray(64), None] if name == "Runner.call" else WORDS["flags"]
                positional += self.random.choices(extra, k=self.random.randrange(3))
            elif parameter == "max_steps":
                keywords[parameter] = 10_000
            elif parameter == "bisect_limit":
                keywords[parameter] = self.limit_on_changes()
            elif not is_optional:
                positional.append(self.make(parameter, hint))
            elif self.random.random() < 1 / sum(each[2] for each in self.parameters[name]) - 0.05:
                keywords[parameter] = self.make(parameter, hint)
        return positional, keywords

    def limit_on_changes(self):
        """A random rule may feed itself, which the rewriter takes minutes to be sure of."""
        return self.random.randrange(3000) if self.pools["jlm.Rule"] else None

    def call(self, name):
        positional, keywords = self.arguments_for(name)
        if self.is_verbose:
            print("  " * self.depth, name, str([positional, keywords])[:300].encode(), flush=True)
        try:
            self.keep(self.functions[name](*positional, **keywords))
            self.returned[name] += 1
        except REFUSALS as error:
            self.refused[name] += 1
            self.stale += isinstance(error, jlm.StaleError)

    def call_some(self, count, prefixes=("",), keeps_builders_open=False):
        names = [name for name in self.functions if name.startswith(prefixes)]
        names = [name for name in names if not (keeps_builders_open and name.endswith(ENDINGS))]
        weights = [
            WEIGHTS.get(name, 0.3 if name.startswith(("Block.", "terms.", "Term.")) else 1)
            for name in names
        ]
        self.depth += 1
        try:
            for name in self.random.choices(names, weights, k=count if self.depth < 4 else 0):
                self.call(name)
        finally:
            self.depth -= 1

    def be_callback(self):
        self.call_some(4, ("Builder.", "FunctionBuilder.", "Program.c"), self.random.random() < 0.9)
        if self.random.random() < 0.05:
            raise ValueError("from a callback")
        return self.random.choice([True, self.pick("jlm.Output")])

    def be_pass(self, subject, context):
        self.look_at(subject if isinstance(subject, jlm.Function) else self.any_of(subject))
        self.keep(context)
        context.try_change()
        self.call_some(25)
        if self.random.random() < 0.05:
            raise ValueError("from a pass")

    def any_of(self, program):
        return self.random.choice(program.functions)

    def look_at(self, function):
        self.focus.clear()
        nodes = function.walk()
        self.keep([function, function.program, function.body, function.parameters, TYPES])
        self.keep(nodes)
        for node in self.random.sample(nodes, min(len(nodes), 8)):
            self.keep([node, node.inputs, node.outputs, node.operands, node.regions])
            self.keep([region.arguments + region.results for region in node.regions])

    def build(self, program):
        """A function that is finished, unless the random calls have spoiled it."""
        signature = jlm.FunctionType(jlm.i32, [jlm.i32, jlm.ptr, jlm.f64, jlm.i1])
        name = f"built{self.random.randrange(1000)}"
        self.focus.clear()
        self.keep([program.symbols, TYPES])
        if self.random.random() < 0.5:
            with jlm.FunctionBuilder(program, name, signature) as builder:
                self.keep([builder, builder.parameters])
                self.call_some(150, ("Builder.", "FunctionBuilder."), self.random.random() < 0.8)
                builder.ret(0)
            return
        with jlm.ControlFlowGraph(program, name, signature) as flow:
            blocks = [flow.entry, flow.block(), flow.block()]
            self.keep([flow, blocks, flow.parameters])
            self.call_some(150, ("Block.", "ControlFlowGraph."), self.random.random() < 0.8)
            for block in blocks:
                with contextlib.suppress(jlm.Error):
                    block.branch(flow.parameters[3], *self.random.choices(blocks, k=2))
            flow.finish()

    def rewire(self, function):
        """Moves edges to any value of the right type, so that passes meet odd graphs."""
        nodes = function.walk()
        regions = [function.body] + [region for node in nodes for region in node.regions]
        ports = [port for node in nodes for port in node.inputs]
        ports += [port for region in regions for port in region.results]
        for port in self.random.choices(ports, k=self.random.choice([1, 3, 10])):
            values = port.region.arguments + [each for n in port.region for each in n.outputs]
            with contextlib.suppress(jlm.Error):
                port.origin = self.random.choice([v for v in values if v.type == port.type])

    def write_rules(self):
        self.focus.clear()
        self.keep([each for each in vars(jlm.terms).values() if isinstance(each, jlm.terms.Term)])
        self.focus["jlm.terms.Term"] = [jlm.terms.x, jlm.terms.c, self.pick("jlm.terms.Term")]
        self.call_some(12, ("terms.", "Term."))
        self.call_some(6, ("rule",))

    def play_scene(self):
        """Starts a fresh program, and keeps what is left of the earlier ones."""
        program = jlm.parse(self.random.choice(self.texts))
        if self.random.random() < 0.3:
            self.write_rules()
        if self.random.random() < 0.1:
            Closer(program)
        for _ in range(4):
            try:
                program.run(
                    self.random.choice(WORDS["passes"]), bisect_limit=self.limit_on_changes()
                )
                if self.random.random() < 0.3:
                    self.build(program)
                if self.random.random() < 0.3:
                    self.rewire(self.any_of(program))
                self.look_at(self.any_of(program))
            except REFUSALS:
                pass
            self.call_some(CALLS_IN_SCENE // 4)
        for builder in self.pools["jlm.FunctionBuilder"] + self.pools["jlm.ControlFlowGraph"]:
            builder.discard()
        for rule in self.pools.pop("jlm.Rule", []):
            rule.remove()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=300, help="each makes about 700 calls")
    parser.add_argument("--verbose", action="store_true", help="print each call before it is made")
    parser.add_argument("--sanitized", action="store_true", help="fail without AddressSanitizer")
    options = parser.parse_args()
    if options.sanitized and b"__asan_report_load8" not in Path(jlm._jlm.__file__).read_bytes():
        sys.exit(f"{jlm._jlm.__file__} is built without AddressSanitizer")
    # Clang and the runner are not to get the sanitizer's runtime.
    os.environ.pop("LD_PRELOAD", None)
    warnings.simplefilter("ignore")
    gc.set_threshold(200)

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        caller = Caller(options.seed, options.verbose)
        for _ in range(options.scenes):
            caller.play_scene()

    never = [name for name in caller.functions if not caller.returned[name]]
    print(
        f"{caller.returned.total()} calls returned, and {caller.refused.total()} raised, "
        f"{caller.stale} of them on stale objects.\n"
        f"{len(never)} of {len(caller.functions)} functions never returned: {' '.join(never)}"
    )
    # Calls that are all refused would test little.
    return 0 if caller.stale > 0 and len(never) < len(caller.functions) / 8 else 1


if __name__ == "__main__":
    sys.exit(main())

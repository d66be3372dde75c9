"""Reads a log of LLVM's pass manager. Fails unless jlm ran, and beside it only passes that lower,
check or tidy up."""

import re
import sys

EXPECTED = re.compile(
    "jlm|Coro|Lower|(Require|Invalidate)Analysis"
    "|RecomputeGlobalsAA|ModuleInlinerWrapper|DevirtSCCRepeated|Verifier|Annotation|AllocToken"
    "|MemProfRemoveInfo|ForceFunctionAttrs|EntryExitInstrumenter|AlwaysInliner|CGProfile"
    "|GlobalDCE|EliminateAvailableExternally|CanonicalizeAliases|NameAnonGlobal|.*BitcodeWriter"
    "|WholeProgramDevirt|SimplifyTypeTests|CrossDSOCFI"
)

passes = set(re.findall(r"Running pass: (\w+)", sys.stdin.read()))
if "jlm" not in passes:
    sys.exit("jlm did not run")
if others := sorted(name for name in passes if not EXPECTED.match(name)):
    sys.exit("these ran too: " + ", ".join(others))

# The headers that are installed. docs/library.md says what is promised of them, and
# tests/install/promised.txt has the names. Any other header may change at any time.

function(jlm_list_headers variable folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1.hpp" OUTPUT_VARIABLE paths)
  set(${variable} ${${variable}} ${paths} PARENT_SCOPE)
endfunction()

# Public: a program may include these. Each compiles alone, and is documented.

set(JLM_PUBLIC_HEADERS)
jlm_list_headers(JLM_PUBLIC_HEADERS rvsdg
    Annotations BoostGraph Builder Classified Control Copy Definitions Error Gamma Graph Node
    Operation Port Region Routing Selector TextDump Theta Traversal Type Verifier Version
    dump/Dump rewrite/ChangeLog rewrite/Rewriter rewrite/Rule rewrite/StructuralRules
    text/ReadText text/Scanner)
jlm_list_headers(JLM_PUBLIC_HEADERS jlm/llvm/ir
    Address Attributes Custom DataLayout Effects Flags Metadata Module Symbol ThreeAddressCode Types
    Vocabulary table/OperationInfo)
jlm_list_headers(JLM_PUBLIC_HEADERS jlm/llvm/ir/operators
    Alloca Arithmetic Call Cast Compare Constants Elements GetElementPtr IOBarrier Load MemoryState
    States Store Termination)
jlm_list_headers(JLM_PUBLIC_HEADERS jlm/llvm/analysis
    calls/CallGraph cost/Cost cost/ImaginedCopy
    frequencies/EntryFrequencies frequencies/Frequencies frequencies/Hotness
    loops/CountedLoop loops/Recurrence loops/Reduction
    memory/Alias memory/Escape memory/Footprint memory/MemoryDependence
    values/FloatFacts values/IntegerFacts values/LoopCounter values/PointerFacts)
jlm_list_headers(JLM_PUBLIC_HEADERS jlm/llvm
    builder/CodeBuilder builder/ControlFlowGraph builder/FunctionBuilder builder/Instructions
    interpreter/Interpreter interpreter/Value rules/Pattern)
jlm_list_headers(JLM_PUBLIC_HEADERS transforms
    Option Pass Plugin Provenance Registry RunOptions Steps check/CheckRules)
jlm_list_headers(JLM_PUBLIC_HEADERS tools/driver LoadPlugin Program Specializer UserError)

# Support: installed only because public ones include them. They are not for direct use, and may
# change or go.

set(JLM_SUPPORT_HEADERS)
jlm_list_headers(JLM_SUPPORT_HEADERS rvsdg Arena FlatMap Hash Note PortList Range)
jlm_list_headers(JLM_SUPPORT_HEADERS jlm/llvm/ir DebugRecord Source)

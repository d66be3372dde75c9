# The public interface. Each of these compiles alone, includes only others of them, and is
# documented. A header that is not listed may change at any time.

set(JLM_GRAPH_HEADERS
    Annotations Arena Builder Classified Control Copy Definitions Error FlatMap Gamma Graph Hash Node
    Note Operation Port PortList Range Region Routing Selector SideTable TextDump Theta Traversal
    Type Verifier Version
    dump/Dump
    rewrite/ChangeLog rewrite/Rewriter rewrite/Rule rewrite/StructuralRules)
list(TRANSFORM JLM_GRAPH_HEADERS REPLACE "(.+)" "rvsdg/\\1.hpp")

set(operators
    Alloca Arithmetic Atomic Call Cast Compare Constants Elements GetElementPtr IOBarrier Load
    Markers MemoryState States Store Termination)
list(TRANSFORM operators PREPEND ir/operators/)
set(dialect
    ${operators}
    ir/Custom ir/DataLayout ir/DebugRecord ir/Effects ir/Flags ir/Library ir/Module ir/Source
    ir/Symbol ir/ThreeAddressCode ir/Types ir/Vocabulary
    builder/CodeBuilder builder/ControlFlowGraph builder/FunctionBuilder builder/Instructions
    interpreter/Interpreter interpreter/Value
    rules/Pattern)
list(TRANSFORM dialect PREPEND jlm/llvm/)

set(JLM_LLVM_HEADERS
    ${dialect}
    transforms/Normalize transforms/Pass transforms/PassManager transforms/Plugin transforms/Registry
    transforms/Provenance transforms/check/CheckRules
    tools/driver/LoadPlugin tools/driver/Program tools/driver/Specializer tools/driver/UserError)
list(TRANSFORM JLM_LLVM_HEADERS APPEND .hpp)

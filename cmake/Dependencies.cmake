# What all but the graph needs.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# LLVM's package has the modules that find libffi and Z3.
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
find_package(FFI REQUIRED)
find_package(Z3 4.8.12 REQUIRED)

# LLVM's package gives its shared library no include path.
add_library(jlm-llvm INTERFACE)
target_include_directories(jlm-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(jlm-llvm INTERFACE LLVM)

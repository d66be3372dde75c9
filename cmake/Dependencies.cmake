find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# LLVM's package has the module that finds libffi.
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
find_package(FFI REQUIRED)

# LLVM's package gives its shared library no include path.
add_library(jlm-llvm INTERFACE)
target_include_directories(jlm-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(jlm-llvm INTERFACE LLVM)

# `cpack` in the build folder makes a Debian package of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The jlm authors" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION
    "Optimizes LLVM IR on the Regionalized Value State Dependence Graph. This package
has the programs, the libraries, their headers and a CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# The shared libraries are found by dpkg-shlibdeps. These are what the static ones are linked with,
# and the programs that jlc runs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(packages libfmt-dev zlib1g-dev)
if(JLM_WITH_LLVM)
  list(APPEND packages llvm-${LLVM_VERSION_MAJOR}-dev libffi-dev libz3-dev)
endif()
if(TARGET jlc)
  list(APPEND packages clang-${LLVM_VERSION_MAJOR} lld-${LLVM_VERSION_MAJOR})
endif()
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, graphviz, libboost-graph-dev")
if(TARGET jlm-python)
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", python3, libpython3.11, python3-numpy")
endif()

include(CPack)

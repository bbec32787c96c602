# kernelpin-probe measures what the corpus covers. Only the generator is compiled again, with counters: its objects come
# first in the link, so the optimised libraries supply the rest. It is built when coverage is measured.
set(gcov gcov)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(REGEX MATCH "^[0-9]+" gcc_major ${CMAKE_CXX_COMPILER_VERSION})
  find_program(KERNELPIN_GCOV NAMES gcov-${gcc_major} gcov DOC "The gcov that matches the compiler")
  set(gcov ${KERNELPIN_GCOV})

  # Each file is compiled alone. In a batch, GCC drops the branches after calls that it sees cannot throw, so a file's
  # coverage would depend on its neighbours.
  add_library(kernelpin_instrumented OBJECT EXCLUDE_FROM_ALL ${generator_sources})
  set(headers algorithm array bit charconv cmath cstdint filesystem functional map memory mutex numeric optional ranges
              set span stdexcept string string_view unordered_map variant vector fmt/format.h)
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(kernelpin_instrumented PRIVATE ${headers})
  target_compile_options(kernelpin_instrumented PRIVATE -fpch-preprocess) # For ccache.
  target_link_libraries(kernelpin_instrumented PRIVATE kernelpin_generator PkgConfig::libyaml PkgConfig::xxhash)
  # Library headers get no counters, which makes the run and gcov much faster.
  target_compile_options(kernelpin_instrumented PRIVATE -O0 --coverage -fprofile-exclude-files=^/usr/include/)

  add_executable(kernelpin-probe EXCLUDE_FROM_ALL harness/cli/probe_main.cpp $<TARGET_OBJECTS:kernelpin_instrumented>)
  target_link_libraries(kernelpin-probe PRIVATE kernelpin_harness)
  target_link_options(kernelpin-probe PRIVATE --coverage)
  file(GENERATE OUTPUT probe-objects.txt CONTENT "$<JOIN:$<TARGET_OBJECTS:kernelpin_instrumented>,\n>\n")
endif()

set(probe_definitions
    KERNELPIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KERNELPIN_BINARY_DIR="${PROJECT_BINARY_DIR}" KERNELPIN_GCOV="${gcov}"
    KERNELPIN_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
# This file alone knows where the checkout is.
target_sources(kernelpin_harness PRIVATE harness/coverage/probe.cpp)
set_source_files_properties(harness/coverage/probe.cpp PROPERTIES COMPILE_DEFINITIONS "${probe_definitions}")

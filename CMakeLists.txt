cmake_minimum_required(VERSION 3.25)
project(kernelpin VERSION 0.4.0 LANGUAGES CXX
        DESCRIPTION "A pre-merge gate for AMD GPU code generation that needs no GPU")
include(GNUInstallDirs)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
# An enclosing project may have no build type, and the emulator is of little use without optimisation.
add_compile_options($<$<CONFIG:>:-O2>)

option(KERNELPIN_WERROR "Treat compiler warnings as errors" OFF)
option(KERNELPIN_TESTS "Build the test suites" ${PROJECT_IS_TOP_LEVEL})

# Contraction is off because the emulator and the reference GEMM must round exactly where they say they do.
# GCC 12 reports false -Wrestrict findings inside std::string (GCC bug 105329).
# Clang's -Wshadow would also count what a neighbour in the batch brings in with `using`.
add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:GNU>:-Wshadow> -Wno-missing-field-initializers -ffp-contract=off
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${KERNELPIN_WERROR}>:-Werror>)
include(tests/fuzz/sanitizers.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
include(packaging/pkg-config.cmake)
find_path(KERNELPIN_DTL dtl/dtl.hpp REQUIRED DOC "The headers of dtl, the diff library (libdtl-dev)")
find_path(KERNELPIN_MSGPACK msgpack/pack.hpp REQUIRED DOC "The headers of msgpack-cxx (libmsgpack-cxx-dev)")

include(cmake/batches.cmake)

# Our own targets see the source tree, ahead of an enclosing project's folders. Others see only the exported headers.
include_directories(BEFORE ${PROJECT_SOURCE_DIR}/include)
include_directories(BEFORE ${PROJECT_SOURCE_DIR})
include(packaging/headers.cmake)
set(exported_headers ${PROJECT_BINARY_DIR}/include)
kernelpin_export_headers(${exported_headers})

# kernelpin_NAME, which other projects know as kernelpin::NAME.
function(kernelpin_library name)
  kernelpin_batches(batches ${ARGN})
  add_library(kernelpin_${name} STATIC ${batches})
  add_library(kernelpin::${name} ALIAS kernelpin_${name})
  set_target_properties(kernelpin_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(kernelpin_${name} PUBLIC cxx_std_20)
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_include_directories(kernelpin_${name} INTERFACE $<BUILD_INTERFACE:${exported_headers}>)
  endif()
endfunction()

# The first folders of library/ are pure too, and the corpus measures them with the generator.
file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS generator/*.cpp
     library/logic/*.cpp library/compose/*.cpp library/select/*.cpp)
kernelpin_library(generator ${generator_sources})
target_link_libraries(kernelpin_generator PUBLIC fmt::fmt PRIVATE PkgConfig::libyaml PkgConfig::xxhash)
target_compile_options(kernelpin_generator PRIVATE -ftree-vectorize) # For the ages of pending loads.

# The checker does not link the generator, so that the two cannot share a mistake.
foreach(folder support isa toolchain rules analysis emulator run gemm verify)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS harness/${folder}/*.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS harness/${folder}/*.hpp)
  list(APPEND checker_sources ${sources})
  list(APPEND checker_headers ${headers})
endforeach()
# A digest of these sources keys the cache of passes, so that any change to a check makes old passes lapse.
add_custom_command(OUTPUT checker_version.cpp
                   COMMAND ${CMAKE_COMMAND} "-Dfiles=${checker_sources};${checker_headers}" -Doutput=checker_version.cpp
                           -P ${PROJECT_SOURCE_DIR}/harness/verify/checker_version.cmake
                   DEPENDS ${checker_sources} ${checker_headers} harness/verify/checker_version.cmake VERBATIM)
# Its lower half runs one kernel, and knows nothing of what that computes.
set(machine_sources ${checker_sources})
list(FILTER machine_sources INCLUDE REGEX "/harness/(support|isa|toolchain|rules|analysis|emulator)/")
kernelpin_library(emulator ${machine_sources})
target_link_libraries(kernelpin_emulator PUBLIC fmt::fmt PkgConfig::xxhash Threads::Threads
                                                $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                      PRIVATE PkgConfig::libelf PkgConfig::zlib PkgConfig::zstd)
set(workload_sources ${checker_sources})
list(REMOVE_ITEM workload_sources ${machine_sources})
kernelpin_library(checker ${workload_sources})
target_sources(kernelpin_checker PRIVATE ${PROJECT_BINARY_DIR}/checker_version.cpp)
target_link_libraries(kernelpin_checker PUBLIC kernelpin_emulator PRIVATE PkgConfig::libyaml)

# These let loops over a wave's lanes, and over the reference's elements, vectorise. None of them changes a result.
foreach(library kernelpin_emulator kernelpin_checker)
  target_compile_options(${library} PRIVATE -fopenmp-simd -ftree-vectorize -fno-math-errno -fno-trapping-math)
endforeach()

file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS harness/*.cpp library/*.cpp)
list(REMOVE_ITEM harness_sources ${generator_sources} ${checker_sources} ${PROJECT_SOURCE_DIR}/harness/cli/main.cpp
     ${PROJECT_SOURCE_DIR}/harness/cli/probe_main.cpp ${PROJECT_SOURCE_DIR}/harness/coverage/probe.cpp)
kernelpin_library(harness ${harness_sources})
target_link_libraries(kernelpin_harness PUBLIC kernelpin_generator kernelpin_checker
                      PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> PkgConfig::libyaml PkgConfig::pugixml)
target_include_directories(kernelpin_harness SYSTEM PRIVATE ${KERNELPIN_DTL} ${KERNELPIN_MSGPACK})
target_compile_definitions(kernelpin_harness PRIVATE KERNELPIN_VERSION="${PROJECT_VERSION}")

# A command spends almost none of its time in these batches, and they compile a quarter faster so.
foreach(group commands audit libraries)
  set_source_files_properties(${PROJECT_BINARY_DIR}/batches/${group}.cpp PROPERTIES COMPILE_OPTIONS
                              $<$<CONFIG:,Release>:-O1>)
endforeach()

# Debian's dtl has a template that no compiler could instantiate, and Clang and GCC 15 say so, though it is unused.
target_compile_options(kernelpin_harness PRIVATE
                       "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  target_compile_options(kernelpin_harness PRIVATE -Wno-template-body)
endif()

# The HTML report's page goes into the program as a string literal.
file(READ harness/report/page.html report_page)
file(CONFIGURE OUTPUT report/page.html.inc CONTENT "R\"page(@report_page@)page\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/report/page.html)
target_include_directories(kernelpin_harness PRIVATE ${PROJECT_BINARY_DIR}/report)

add_executable(kernelpin harness/cli/main.cpp)
add_executable(kernelpin::kernelpin ALIAS kernelpin)
target_link_libraries(kernelpin PRIVATE kernelpin_harness)

include(coverage/probe.cmake)
include(packaging/install.cmake)

if(KERNELPIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

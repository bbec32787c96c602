# The same targets go into an ordinary test and, where there is libFuzzer, into the fuzzer.
# See docs/contributors/fuzzing.md.
file(GLOB target_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER target_sources EXCLUDE REGEX "/(fuzzer|[a-z_]+_test)\\.cpp$")
kernelpin_batches(batches ${target_sources})
add_library(fuzz_targets STATIC ${batches})
target_link_libraries(fuzz_targets PUBLIC kernelpin_harness)

add_executable(fuzz_tests findings_test.cpp targets_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets GTest::gmock GTest::gtest_main)
target_compile_options(fuzz_tests PRIVATE -O0)
add_test(NAME fuzz_tests COMMAND fuzz_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# Every build compiles the entry points, so that they keep up with the targets.
add_library(fuzz_entry OBJECT fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)

if(KERNELPIN_SANITIZE STREQUAL "address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(kernelpin-fuzz)
  target_link_libraries(kernelpin-fuzz PRIVATE fuzz_entry)
  target_link_options(kernelpin-fuzz PRIVATE -fsanitize=fuzzer)
  # Only the product's branches should steer the search.
  target_compile_options(fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(fuzz_entry PRIVATE -fno-sanitize=fuzzer-no-link)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  target_compile_options(fuzz_entry PRIVATE -O0)
endif()

kernelpin_batches(batches checking.cpp first_gate.cpp growing.cpp launching.cpp programs.cpp shapes.cpp verifying.cpp)
add_executable(kernelpin-bench ${batches} emulating.cpp generating.cpp main.cpp)
target_link_libraries(kernelpin-bench PRIVATE kernelpin_harness CLI11::CLI11)
set_target_properties(kernelpin-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(kernelpin-bench kernelpin)
# The native loop is the yardstick, so it gets all that the compiler can do, fused multiply-adds included.
set_source_files_properties(emulating.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffp-contract=fast")

add_test(NAME bench_test COMMAND ${PROJECT_SOURCE_DIR}/tests/bench/bench_test.sh $<TARGET_FILE:kernelpin-bench>
                                 $<TARGET_FILE:kernelpin> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

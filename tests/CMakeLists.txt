find_package(GTest REQUIRED)

# One program per suite. Tests are built without optimisation: the libraries do the work.
function(kernelpin_suite name)
  cmake_parse_arguments(suite "" "" "FOLDERS;LIBRARIES" ${ARGN})
  list(TRANSFORM suite_FOLDERS APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite_FOLDERS})
  if(NOT sources)
    return()
  endif()
  kernelpin_batches(batches ${sources})
  add_executable(${name} ${batches})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${suite_LIBRARIES} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

kernelpin_suite(generator_tests FOLDERS generator LIBRARIES kernelpin_generator)
kernelpin_suite(emulator_tests FOLDERS harness/emulator LIBRARIES kernelpin_emulator)
kernelpin_suite(analysis_tests FOLDERS harness/analysis LIBRARIES kernelpin_checker)
kernelpin_suite(toolchain_tests FOLDERS harness/support harness/toolchain LIBRARIES kernelpin_emulator)
kernelpin_suite(checker_tests FOLDERS harness/run harness/gemm harness/verify LIBRARIES kernelpin_checker)
kernelpin_suite(harness_tests
                FOLDERS harness/corpus harness/record harness/baseline harness/gate harness/report harness/audit
                        harness/coverage harness/launch_file harness/logic_file harness/lint harness/cli
                LIBRARIES kernelpin_harness)
kernelpin_suite(library_tests FOLDERS library LIBRARIES kernelpin_harness)
kernelpin_suite(end_to_end_tests FOLDERS end_to_end LIBRARIES kernelpin_harness)
if(TARGET kernelpin-probe)
  add_dependencies(end_to_end_tests kernelpin-probe)
endif()
kernelpin_suite(corpus_tests FOLDERS corpus LIBRARIES kernelpin_harness)
add_subdirectory(harness/isa)
add_subdirectory(fuzz)

add_test(NAME hip_example_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernels/hip_example_test.sh $<TARGET_FILE:kernelpin>
                                       ${PROJECT_SOURCE_DIR}/examples/hip)
add_test(NAME hip_suite_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernels/run.py $<TARGET_FILE:kernelpin> hip)
add_test(NAME installed_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/installed_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME subproject_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/subproject_test.sh ${PROJECT_SOURCE_DIR})
add_test(NAME manual_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/manual_test.py $<TARGET_FILE:kernelpin>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME action_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hooks/action_test.py $<TARGET_FILE:kernelpin>)
add_test(NAME pre_commit_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hooks/pre_commit_test.sh $<TARGET_FILE:kernelpin>)

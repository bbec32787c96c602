# The model of instructions, and its comparison with LLVM's tables. Nothing else links LLVM.
find_program(KERNELPIN_LLVM_CONFIG llvm-config-22 DOC "llvm-config of LLVM 22, for isa_tests")
if(KERNELPIN_LLVM_CONFIG)
  execute_process(COMMAND ${KERNELPIN_LLVM_CONFIG} --includedir OUTPUT_VARIABLE llvm_headers
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND ${KERNELPIN_LLVM_CONFIG} --libdir OUTPUT_VARIABLE llvm_libraries
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_path(KERNELPIN_LLVM_HEADERS llvm/MC/MCInstrDesc.h PATHS ${llvm_headers} NO_DEFAULT_PATH)
  find_library(KERNELPIN_LLVM_LIBRARY NAMES LLVM-22 LLVM PATHS ${llvm_libraries} NO_DEFAULT_PATH)
endif()

add_executable(isa_tests instruction_test.cpp statement_test.cpp)
set_source_files_properties(instruction_test.cpp statement_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(isa_tests PRIVATE kernelpin_emulator GTest::gmock GTest::gtest_main)
add_test(NAME isa_tests COMMAND isa_tests --gtest_brief=1)

if(KERNELPIN_LLVM_HEADERS AND KERNELPIN_LLVM_LIBRARY)
  target_sources(isa_tests PRIVATE census_test.cpp llvm_forms.cpp llvm_test.cpp)
  target_include_directories(isa_tests SYSTEM PRIVATE ${KERNELPIN_LLVM_HEADERS})
  target_link_libraries(isa_tests PRIVATE ${KERNELPIN_LLVM_LIBRARY})
else()
  message(NOTICE "isa_tests leaves out its comparison with LLVM, which needs LLVM 22's headers (llvm-22-dev).")
endif()

# KERNELPIN_SANITIZE builds everything with sanitizers, which end the program at their first report.
# See docs/contributors/fuzzing.md.
set(KERNELPIN_SANITIZE "" CACHE STRING "Sanitizers: address (which includes undefined behaviour), thread, or nothing")

if(KERNELPIN_SANITIZE STREQUAL "address")
  set(sanitizers -fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # Clang also counts the branches taken, which is what steers libFuzzer.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fsanitize=fuzzer-no-link>)
elseif(KERNELPIN_SANITIZE STREQUAL "thread")
  set(sanitizers -fsanitize=thread)
elseif(KERNELPIN_SANITIZE)
  message(FATAL_ERROR "KERNELPIN_SANITIZE is '${KERNELPIN_SANITIZE}', but must be address, thread or empty")
endif()

if(KERNELPIN_SANITIZE)
  # -g1 is line tables alone, which is all that a stack trace needs.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer")
  add_compile_options(${sanitizers} -fno-sanitize-recover=all)
  # Instrumented loops do not vectorise, and libstdc++ 12 calls a function that it deprecates.
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed;-Wno-deprecated-declarations>")
  add_link_options(${sanitizers})
endif()

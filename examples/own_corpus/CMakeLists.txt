# A project that gates a corpus of its own as GoogleTest cases. In a copy of this folder:
#
#     kernelpin init
#     cmake -B build && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(own_corpus LANGUAGES CXX)

find_package(kernelpin 0.1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(own_corpus own_corpus.cpp)
target_link_libraries(own_corpus PRIVATE kernelpin::harness GTest::gtest)

enable_testing()
add_test(NAME own_corpus COMMAND own_corpus WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

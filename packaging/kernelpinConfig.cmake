# find_package(kernelpin) gives kernelpin::generator, kernelpin::harness and the program kernelpin::kernelpin.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)
find_dependency(PkgConfig)
include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kernelpinTargets.cmake)

# The libraries that come with no CMake package. Both the build and the installed package read this.
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)

# What `cmake --install` and the Debian package hold: the program with its manual, and the libraries as a CMake package.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kernelpin)

install(TARGETS kernelpin kernelpin_generator kernelpin_emulator kernelpin_checker kernelpin_harness
        EXPORT kernelpinTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${exported_headers}/kernelpin TYPE INCLUDE)
install(EXPORT kernelpinTargets NAMESPACE kernelpin:: DESTINATION ${package_folder})
write_basic_package_version_file(kernelpinConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/kernelpinConfig.cmake packaging/pkg-config.cmake
              ${PROJECT_BINARY_DIR}/kernelpinConfigVersion.cmake DESTINATION ${package_folder})

add_custom_command(TARGET kernelpin POST_BUILD COMMAND kernelpin man > kernelpin.1 BYPRODUCTS kernelpin.1)
install(FILES ${PROJECT_BINARY_DIR}/kernelpin.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN build.py
        PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME kernelpin)
# Debian's zsh reads the first under /usr, and the second under /usr/local. The prefix is not known until the install.
foreach(folder vendor-completions site-functions)
  install(FILES packaging/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _kernelpin)
endforeach()
install(FILES packaging/completion.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
        RENAME kernelpin.fish)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The kernelpin maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "It generates GEMM kernels from TensileLite's YAML, compares them with baselines,
and executes them on a CPU emulator.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-22, lld-22")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "libelf-dev, libfmt-dev, libgtest-dev, libpugixml-dev, libxxhash-dev, libyaml-dev, libzstd-dev, \
pkgconf, zlib1g-dev")
  include(CPack)
endif()

# The Debian package, for `./dev package`: all that an install holds.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The laglab maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "headless netcode testbed and network simulator")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "laglab runs a game's server and scripted clients in virtual time, over links
that lose, reorder and delay datagrams, and gates the results in CI.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a project that links to laglab::library needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libfmt-dev, libyaml-cpp-dev, libpugixml-dev, libuv1-dev, pkg-config")
include(CPack)

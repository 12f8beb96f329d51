# Builds with Clang's sanitizers, for `./dev sanitize` and `./dev fuzz`.
set(LAGLAB_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
if(NOT LAGLAB_SANITIZE)
  return()
endif()

# The library's assertions catch an index past a vector's size but within its capacity.
add_compile_options(-fsanitize=${LAGLAB_SANITIZE} -gline-tables-only -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${LAGLAB_SANITIZE})
if(LAGLAB_SANITIZE MATCHES address)
  set(LAGLAB_FUZZER ON)
  # Tracing comparisons and stack depth would slow the tests, which share this build.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()

# Only the simulation is worth optimising; the rest compiles several times faster as it is.
function(laglab_shorten_sanitized_build)
  target_compile_options(laglab_netcode PRIVATE -O1)
  foreach(target laglab_netcode laglab_harness laglab)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <filesystem>
      <functional> <map> <memory> <optional> <span> <string> <vector> <fmt/core.h>)
  endforeach()
endfunction()
cmake_language(DEFER CALL laglab_shorten_sanitized_build)

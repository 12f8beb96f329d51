# Builds with Clang's sanitizers, for `./dev sanitize` and `./dev fuzz`.
set(LAGLAB_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
if(NOT LAGLAB_SANITIZE)
  return()
endif()

set(sanitizer_flag -fsanitize=${LAGLAB_SANITIZE})
# The library's assertions catch an index past a vector's size but within its capacity.
add_compile_options(${sanitizer_flag} -gline-tables-only -D_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizer_flag})
if(LAGLAB_SANITIZE MATCHES address)
  set(LAGLAB_FUZZER ON)
  # Tracing comparisons and stack depth would slow the tests, which share this build.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()

# Only the simulation is worth optimising; the rest compiles several times faster as it is.
function(laglab_shorten_sanitized_build)
  target_compile_options(laglab_netcode PRIVATE -O1)
  set(busy_sources ${harness_sources})
  list(FILTER busy_sources INCLUDE REGEX "/harness/(meters/.*|metrics/histogram|sim/(driver|stage))\\.cpp$")
  set_source_files_properties(${busy_sources}
    PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
  # First on the line, because the linker keeps the first copy of each inline function.
  target_link_options(laglab_netcode INTERFACE
    $<BUILD_INTERFACE:LINKER:--whole-archive,$<TARGET_FILE:laglab_netcode>,--no-whole-archive>)
  set_source_files_properties(harness/cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
  foreach(target laglab_netcode laglab_harness laglab)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <filesystem>
      <functional> <map> <memory> <optional> <span> <string> <vector> <fmt/core.h>)
  endforeach()
endfunction()
cmake_language(DEFER CALL laglab_shorten_sanitized_build)

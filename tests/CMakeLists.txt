find_package(doctest REQUIRED)

add_library(laglab_test_main OBJECT main.cpp)
target_link_libraries(laglab_test_main PUBLIC doctest::doctest)

# One program a folder, so that work on one part links only that part's tests.
function(laglab_test_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE .)
  target_compile_definitions(test_${folder} PRIVATE LAGLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  target_link_libraries(test_${folder} PRIVATE laglab_test_main ${ARGN})
  laglab_compile_options(test_${folder})
  # The work is in the libraries; optimising the tests themselves only slows the build.
  target_compile_options(test_${folder} PRIVATE -O0)
  if(LAGLAB_SANITIZE)
    # A sanitizer cannot start under `ulimit -v`.
    set(filter --test-suite-exclude=ulimit)
  endif()
  add_test(NAME ${folder} COMMAND test_${folder} ${filter})
  # doctest itself passes when it has run nothing.
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endfunction()

foreach(folder core wire net game)
  laglab_test_folder(${folder} laglab_netcode)
endforeach()
foreach(folder netcode metrics meters scenario sim determinism live study report cli browser)
  laglab_test_folder(${folder} laglab_harness)
endforeach()
laglab_test_folder(layout)

foreach(test test_cli test_browser)
  add_dependencies(${test} laglab)
  target_compile_definitions(${test} PRIVATE LAGLAB_PROGRAM_DIR="$<TARGET_FILE_DIR:laglab>")
endforeach()

laglab_test_folder(fuzz laglab_harness)
if(LAGLAB_FUZZER)
  set_source_files_properties(fuzz/tape.cpp PROPERTIES COMPILE_OPTIONS -O1)
  add_executable(laglab_fuzz fuzz/libfuzzer.cc
    "$<FILTER:$<TARGET_OBJECTS:test_fuzz>,EXCLUDE,_test.cpp>")
  target_include_directories(laglab_fuzz PRIVATE .)
  target_link_libraries(laglab_fuzz PRIVATE laglab_harness -fsanitize=fuzzer)
  laglab_compile_options(laglab_fuzz)
endif()

laglab_test_folder(netplug laglab_harness)
add_library(cpp_netcode MODULE ../examples/cpp-netcode/netcode.cpp)
target_include_directories(cpp_netcode PRIVATE ../src/plugin)
add_library(faulty_netcode MODULE netplug/faulty.cc)
target_include_directories(faulty_netcode PRIVATE ../src/plugin)
add_dependencies(test_netplug laglab cpp_netcode faulty_netcode)
target_compile_definitions(test_netplug PRIVATE LAGLAB_PROGRAM_DIR="$<TARGET_FILE_DIR:laglab>"
  LAGLAB_CPP_NETCODE="$<TARGET_FILE:cpp_netcode>"
  LAGLAB_FAULTY_NETCODE="$<TARGET_FILE:faulty_netcode>")

add_test(NAME scenarios COMMAND laglab run scenarios/ --baseline reports/baseline.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# A scenario that the baseline lacks would go unchecked; `./dev reports` adds it.
set_tests_properties(scenarios PROPERTIES FAIL_REGULAR_EXPRESSION "The baseline lacks")

# The system's Python comes first, since that is the one that its packages are installed for.
find_program(LAGLAB_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME schemas COMMAND ${LAGLAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schemas_test.py
  $<TARGET_FILE:laglab>)
add_test(NAME manual COMMAND ${LAGLAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py
  $<TARGET_FILE:laglab>)

# Real programs of other makers, through the proxy.
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
target_link_libraries(test_live PRIVATE PkgConfig::enet)
find_program(LAGLAB_NODE node REQUIRED)
add_test(NAME live_tcp COMMAND ${LAGLAB_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/live/tcp_test.js
  $<TARGET_FILE:laglab>)
# Where Debian puts node-ws, which only Debian's own Node knows.
set_tests_properties(live_tcp PROPERTIES ENVIRONMENT NODE_PATH=/usr/share/nodejs)

add_subdirectory(golden)
add_subdirectory(plugin)
add_subdirectory(bench)

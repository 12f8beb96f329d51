enable_language(C)

# The built-in game's own sources, behind the plug-in interface.
file(GLOB bomber_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/game/bomber/*.cpp)
set(shared_sources core/hash.cpp core/maths.cpp wire/schema.cpp game/world.cpp)
list(TRANSFORM shared_sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_library(wrapped_bomber MODULE games/wrapped_bomber.cpp ${bomber_sources} ${shared_sources})
target_include_directories(wrapped_bomber PRIVATE ${PROJECT_SOURCE_DIR}/src ${XXHASH_INCLUDE_DIR})
target_link_libraries(wrapped_bomber PRIVATE laglab::plugin fmt::fmt)
laglab_compile_options(wrapped_bomber)
# As the built-in game is, so that the benchmark compares the interfaces and not the flags.
if(simulation_sources)
  target_compile_options(wrapped_bomber PRIVATE -O3 -flto)
  target_link_options(wrapped_bomber PRIVATE -flto=auto -ffp-contract=off)
endif()

# The examples are built here as well, so that warnings and the lint reach them.
add_library(racer MODULE ${PROJECT_SOURCE_DIR}/examples/racer/racer.c)
add_library(unruly MODULE games/unruly.c)
foreach(game racer unruly)
  target_link_libraries(${game} PRIVATE laglab::plugin m)
  target_compile_options(${game} PRIVATE -Wall -Wextra -Wpedantic -Wconversion
    -Wno-missing-field-initializers $<$<BOOL:${LAGLAB_STRICT}>:-Werror>)
endforeach()
add_library(network_test OBJECT EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/examples/doctest/network_test.cpp)
target_link_libraries(network_test PRIVATE laglab::library)

add_dependencies(test_cli wrapped_bomber racer unruly)
set_source_files_properties(../cli/game_plugin_test.cpp TARGET_DIRECTORY test_cli
  PROPERTIES COMPILE_DEFINITIONS PLUGIN_DIR="${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME installed
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set(flags "${CMAKE_CXX_FLAGS} ${sanitizer_flag}")
set_tests_properties(installed PROPERTIES
  ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${flags}")

cmake_minimum_required(VERSION 3.20)
project(laglab VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Outside the simulation -O3 gains nothing, and g++ 12 gives false -Wrestrict warnings with it.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(LAGLAB_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LAGLAB_STRICT "Treat warnings as errors" OFF)

find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

include(cmake/compile_options.cmake)
include(cmake/sanitize.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(laglab_netcode STATIC ${library_sources})
target_include_directories(laglab_netcode
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(laglab_netcode PUBLIC fmt::fmt)
laglab_compile_options(laglab_netcode)

file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS harness/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS harness/cli/*.cpp)
list(REMOVE_ITEM harness_sources ${cli_sources})
add_library(laglab_harness STATIC ${harness_sources})
target_include_directories(laglab_harness PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/harness>)
target_compile_definitions(laglab_harness PUBLIC LAGLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(laglab_harness
  PUBLIC laglab_netcode $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads
    pugixml::pugixml
  PRIVATE ${CMAKE_DL_LIBS} yaml-cpp PkgConfig::libuv)
laglab_compile_options(laglab_harness)

# The HTML report's style sheet, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/report/html/page.css)
file(READ harness/report/html/page.css page_css)
file(CONFIGURE OUTPUT embedded/page.css.inc CONTENT "R\"css(@page_css@)css\"" @ONLY)
set_source_files_properties(harness/report/html/page.cpp
  PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/embedded)

add_executable(laglab ${cli_sources})
target_link_libraries(laglab PRIVATE laglab_harness CLI11::CLI11)
laglab_compile_options(laglab)
# Optimising CLI11 fully would be the slowest step of the build. Not -O0, because the linker gives
# this file's copies of the standard library's templates to the whole program.
set_source_files_properties(harness/cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)

include(cmake/link_time.cmake)
include(cmake/examples.cmake)
include(cmake/package.cmake)
include(cmake/help_files.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/deb.cmake)
endif()

if(LAGLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

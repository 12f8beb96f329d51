# laglab inside your own tests. In this folder:
#   cmake -B build && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.20)
project(network_tests LANGUAGES CXX)

set(LAGLAB_GIT_URL "" CACHE STRING "Build laglab from this repository, in place of an installed one")
set(LAGLAB_GIT_TAG main CACHE STRING "The commit, tag or branch to build")
if(LAGLAB_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(laglab GIT_REPOSITORY ${LAGLAB_GIT_URL} GIT_TAG ${LAGLAB_GIT_TAG})
  FetchContent_MakeAvailable(laglab)
else()
  find_package(laglab 0.1 REQUIRED COMPONENTS library)
endif()
find_package(doctest REQUIRED)

add_executable(network_test network_test.cpp)
target_link_libraries(network_test PRIVATE laglab::library doctest::doctest)

enable_testing()
add_test(NAME network COMMAND network_test)

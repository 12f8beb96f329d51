# laglab_golden from only the library and the simulation. It links nothing but the standard library,
# so a bare cross compiler can build it.
cmake_minimum_required(VERSION 3.20)
project(laglab_golden LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
include(${root}/cmake/compile_options.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/src/*.cpp ${root}/harness/*.cpp)
list(FILTER sources INCLUDE REGEX "^(src|harness/(metrics|meters|defects|cheats|cast|sim))/")
list(FILTER sources EXCLUDE REGEX "/(plugin|foreign)/|/isolation\\.cpp$")
list(APPEND sources harness/catalog/games.cpp harness/scenario/scenario.cpp
  harness/scenario/link_layer.cpp)
list(TRANSFORM sources PREPEND ${root}/)

add_executable(laglab_golden ../main.cpp ../cases.cpp no_user_code.cpp ${sources})
target_include_directories(laglab_golden PRIVATE ${root}/src ${root}/harness)
target_compile_definitions(laglab_golden PRIVATE FMT_HEADER_ONLY)
laglab_compile_options(laglab_golden)

# A folder is compiled as one unit, which is several times faster. A file whose private names clash
# with those of its neighbours is left to itself.
set_target_properties(laglab_golden PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set(clashing game/arena/edge_shot.cpp game/arena/fight.cpp game/arena/roam.cpp
  game/arena/strafe_jump.cpp netcode/authoritative/client/render_clock.cpp)
list(TRANSFORM clashing PREPEND ${root}/src/)
set_source_files_properties(${clashing} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

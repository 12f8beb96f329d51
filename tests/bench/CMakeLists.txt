file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER bench_sources EXCLUDE REGEX "/ns3_room\\.cpp$")
add_executable(laglab_bench ${bench_sources})
target_include_directories(laglab_bench PRIVATE ..)
target_link_libraries(laglab_bench PRIVATE laglab_harness)
target_compile_definitions(laglab_bench PRIVATE LAGLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  LAGLAB_PROGRAM="$<TARGET_FILE:laglab>" NS3_ROOM_PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/ns3_room")
target_compile_definitions(laglab_bench PRIVATE WRAPPED_BOMBER="$<TARGET_FILE:wrapped_bomber>")
add_dependencies(laglab_bench wrapped_bomber)
laglab_compile_options(laglab_bench)

# ns-3 is large, so only `./dev bench` installs it and builds this.
find_path(NS3_INCLUDE_DIR ns3/core-module.h)
if(NS3_INCLUDE_DIR)
  add_executable(ns3_room EXCLUDE_FROM_ALL ns3_room.cpp)
  target_include_directories(ns3_room SYSTEM PRIVATE ${NS3_INCLUDE_DIR})
  target_link_libraries(ns3_room PRIVATE ns3-core ns3-network ns3-internet ns3-point-to-point)
  # The headers of ns-3 3.37 are not valid C++20.
  set_target_properties(ns3_room PROPERTIES CXX_STANDARD 17)
  laglab_compile_options(ns3_room)
endif()

# Optimises the simulation hardest, and across files when the program is linked. The objects keep
# their ordinary code too, so the tests and other projects link them without waiting for that.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  return()
endif()

set(simulation_sources ${library_sources} ${harness_sources})
list(FILTER simulation_sources INCLUDE REGEX
  "/(src/.*|harness/meters/.*|harness/sim/(driver|stage)|harness/metrics/histogram)\\.cpp$")
set_property(SOURCE ${simulation_sources} APPEND PROPERTY COMPILE_OPTIONS
  -O3 -flto -ffat-lto-objects)
target_link_options(laglab_netcode INTERFACE
  $<$<NOT:$<BOOL:$<TARGET_PROPERTY:LAGLAB_LINK_TIME>>>:-fno-lto>)
set_target_properties(laglab PROPERTIES LAGLAB_LINK_TIME ON)
target_link_options(laglab PRIVATE -flto=auto -ffp-contract=off)

add_executable(laglab_golden main.cpp cases.cpp)
target_link_libraries(laglab_golden PRIVATE laglab_harness)
laglab_compile_options(laglab_golden)
target_compile_options(laglab_golden PRIVATE -O0)

add_test(NAME golden COMMAND sh -c "\"$0\" | diff digests.txt - || { echo \"$1\"; false; }"
  $<TARGET_FILE:laglab_golden>
  "If the change is meant: build/tests/golden/laglab_golden >tests/golden/digests.txt"
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# Never linked here; it is compiled so that a change to what it stands in for shows at once.
add_library(laglab_no_user_code OBJECT alone/no_user_code.cpp)
target_link_libraries(laglab_no_user_code PRIVATE laglab_harness)
laglab_compile_options(laglab_no_user_code)

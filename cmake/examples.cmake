# Writes the files of examples/ as rows of string literals, for `laglab init --example`.
file(GLOB example_files CONFIGURE_DEPENDS LIST_DIRECTORIES false
  RELATIVE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/examples/*/*)
set(example_rows "")
foreach(file IN LISTS example_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS examples/${file})
  file(READ examples/${file} text)
  string(REPLACE "/" "\", \"" names ${file})
  string(APPEND example_rows "{\"${names}\", R\"example(${text})example\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/examples.inc CONTENT "@example_rows@" @ONLY)
set_source_files_properties(harness/cli/examples.cpp
  PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/embedded)

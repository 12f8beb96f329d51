# What other projects get, by find_package after an install or by FetchContent:
# laglab::plugin, laglab::library and the program, laglab::laglab.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(laglab_plugin INTERFACE)
target_include_directories(laglab_plugin INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/plugin>)
# Fused multiply-add would make results depend on the processor, and g++ would share the visible
# statics of inline functions between the machines' copies of a plug-in.
target_compile_options(laglab_plugin INTERFACE -ffp-contract=off -fvisibility=hidden)

add_library(laglab_library INTERFACE)
target_include_directories(laglab_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/harness/api>)
target_compile_features(laglab_library INTERFACE cxx_std_17)
target_link_libraries(laglab_library INTERFACE $<LINK_ONLY:laglab_harness>)

foreach(part plugin library)
  add_library(laglab::${part} ALIAS laglab_${part})
  set_target_properties(laglab_${part} PROPERTIES EXPORT_NAME ${part})
endforeach()
add_executable(laglab::laglab ALIAS laglab)

# Two sets, so that a plug-in's project needs none of the library's dependencies.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/laglab)
install(TARGETS laglab laglab_plugin EXPORT laglab-plugin
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS laglab_library laglab_harness laglab_netcode EXPORT laglab-library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT laglab-plugin NAMESPACE laglab:: DESTINATION ${package_folder})
install(EXPORT laglab-library NAMESPACE laglab:: DESTINATION ${package_folder})
install(DIRECTORY src/plugin/laglab harness/api/laglab TYPE INCLUDE)
write_basic_package_version_file(laglab-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/laglab-config.cmake ${PROJECT_BINARY_DIR}/laglab-config-version.cmake
  DESTINATION ${package_folder})

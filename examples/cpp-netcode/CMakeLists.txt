cmake_minimum_required(VERSION 3.20)
project(netcode LANGUAGES CXX)

find_package(laglab 0.1 REQUIRED)

add_library(netcode MODULE netcode.cpp)
target_compile_features(netcode PRIVATE cxx_std_20)
target_link_libraries(netcode PRIVATE laglab::plugin)
set_target_properties(netcode PROPERTIES PREFIX "")

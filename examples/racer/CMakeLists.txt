cmake_minimum_required(VERSION 3.20)
project(racer LANGUAGES C)

find_package(laglab 0.1 REQUIRED)

add_library(racer MODULE racer.c)
target_link_libraries(racer PRIVATE laglab::plugin m)

cmake_minimum_required(VERSION 3.25)
project(plugin LANGUAGES CXX)

find_package(jlm REQUIRED)

add_library(plugin MODULE Plugin.cpp)
target_link_libraries(plugin PRIVATE jlm::plugin)

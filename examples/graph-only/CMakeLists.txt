cmake_minimum_required(VERSION 3.25)
project(graph-only LANGUAGES CXX)

find_package(jlm REQUIRED COMPONENTS rvsdg)

add_executable(graph-only GraphOnly.cpp)
target_link_libraries(graph-only PRIVATE jlm::rvsdg)

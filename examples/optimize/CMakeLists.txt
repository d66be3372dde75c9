cmake_minimum_required(VERSION 3.25)
project(optimize LANGUAGES CXX)

find_package(jlm REQUIRED)

add_executable(optimize Optimize.cpp)
target_link_libraries(optimize PRIVATE jlm::jlm)

cmake_minimum_required(VERSION 3.25)
project(tiny-language LANGUAGES CXX)

find_package(jlm REQUIRED)

add_executable(tiny-language Tiny.cpp)
target_link_libraries(tiny-language PRIVATE jlm::jlm)

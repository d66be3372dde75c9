cmake_minimum_required(VERSION 3.25)
project(own-operation LANGUAGES CXX)

find_package(jlm REQUIRED)

add_executable(own-operation Complex.cpp)
target_link_libraries(own-operation PRIVATE jlm::jlm)

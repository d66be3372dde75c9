cmake_minimum_required(VERSION 3.25)
project(by-hand LANGUAGES CXX)

find_package(jlm REQUIRED)

add_executable(by-hand ByHand.cpp)
target_link_libraries(by-hand PRIVATE jlm::jlm)

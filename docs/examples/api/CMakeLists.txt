cmake_minimum_required(VERSION 3.22)
project(pendula_example LANGUAGES CXX)

find_package(pendula 1 REQUIRED)
find_package(Catch2 REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE pendula::pendula Catch2::Catch2WithMain)

enable_testing()
add_test(NAME example COMMAND example)

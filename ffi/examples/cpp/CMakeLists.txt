cmake_minimum_required(VERSION 3.16)
project(ball LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
find_package(anyphys 0.1 REQUIRED)

add_executable(ball ball.cpp)
target_link_libraries(ball PRIVATE anyphys::anyphys)

add_executable(ball_static ball.cpp)
target_link_libraries(ball_static PRIVATE anyphys::static)

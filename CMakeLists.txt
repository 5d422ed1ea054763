cmake_minimum_required(VERSION 3.25)
project(framegate VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Visual and latency regression tester")

option(FRAMEGATE_TESTS "Build the tests" ON)
option(FRAMEGATE_REFERENCE_APP "Build the reference app in seed/" ON)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

add_subdirectory(driver)
add_subdirectory(tmux)
include(cmake/Install.cmake)

if(FRAMEGATE_REFERENCE_APP)
  add_subdirectory(seed)
endif()

if(FRAMEGATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

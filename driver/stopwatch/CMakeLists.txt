# The launcher is embedded, so there is no further file to install or to let into a fence.
add_executable(stopwatch_launcher launcher/main.cpp launcher/memory.cpp)
set_target_properties(stopwatch_launcher PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(stopwatch_launcher PRIVATE ${PROJECT_SOURCE_DIR}/driver)
target_link_libraries(stopwatch_launcher PRIVATE warnings)
# A sanitizer's own memory would count as the command's.
target_compile_options(stopwatch_launcher PRIVATE -fno-sanitize=all)
target_link_options(stopwatch_launcher PRIVATE -fno-sanitize=all -s)

framegate_library(stopwatch USES async)
framegate_embed(stopwatch stopwatch_launcher ${CMAKE_CURRENT_BINARY_DIR}/stopwatch_launcher)

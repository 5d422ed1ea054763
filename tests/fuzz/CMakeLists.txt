# framegate_fuzzer(NAME libraries...)
function(framegate_fuzzer name)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    # Only in the build that tests/fuzz/run makes.
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    # Kept compiling, and in sight of the linters.
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE warnings ${ARGN})
endfunction()

framegate_fuzzer(control tmux)
framegate_fuzzer(png canvas)
framegate_fuzzer(results review report judge)
framegate_fuzzer(screen screen)
framegate_fuzzer(template suite)

# Only in the build that tests/fuzz/run makes.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(png_fuzzer png_fuzzer.cpp)
  target_link_libraries(png_fuzzer PRIVATE warnings canvas)
  target_link_options(png_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  # Kept compiling, and in sight of the linters.
  add_library(png_fuzzer OBJECT png_fuzzer.cpp)
  target_link_libraries(png_fuzzer PRIVATE warnings canvas)
endif()

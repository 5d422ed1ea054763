find_package(CLI11 REQUIRED)

framegate_library(diff USES image CLI11::CLI11)

add_executable(framegate ../cli/front_main.cpp front/fmt_copy.cpp)
target_link_libraries(framegate PRIVATE warnings diff)
# Leaves out OpenCV and OpenSSL, which the libraries link and this program never calls.
target_link_options(framegate PRIVATE LINKER:--as-needed)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  target_link_options(framegate PRIVATE -static-libstdc++ -static-libgcc)
endif()
add_dependencies(framegate framegate-vision)

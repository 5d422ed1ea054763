find_package(PNG REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
# Only its headers are used: see vector_kernels.cpp.
pkg_check_modules(hwy REQUIRED libhwy)

# OpenCV's own CMake files come with a package that brings in all of its modules.
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
add_library(opencv INTERFACE)
target_include_directories(opencv SYSTEM INTERFACE ${OPENCV_HEADERS})
target_link_libraries(opencv INTERFACE ${OPENCV_IMGPROC} ${OPENCV_CORE})

framegate_library(image USES base PRIVATE PNG::PNG PkgConfig::isal PkgConfig::deflate opencv)
target_include_directories(image SYSTEM PRIVATE ${hwy_INCLUDE_DIRS})
target_compile_options(image PRIVATE -O3 -ffp-contract=off)

# build/framegate-vision.so, for the program that does not link OpenCV.
add_library(framegate-vision MODULE vision.cpp)
set_target_properties(framegate-vision PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(framegate-vision PRIVATE ${PROJECT_SOURCE_DIR}/driver)
target_link_libraries(framegate-vision PRIVATE warnings opencv)

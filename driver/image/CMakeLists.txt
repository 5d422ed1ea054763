find_package(PNG REQUIRED)
# Archives where there are any: each shared library adds to the start-up of `framegate diff`.
find_library(PNG_ARCHIVE NAMES libpng16.a png16 REQUIRED)
find_library(ZLIB_ARCHIVE NAMES libz.a z REQUIRED)
find_library(DEFLATE_ARCHIVE NAMES libdeflate.a deflate REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
# Only its headers are used: see vector_kernels.cpp.
pkg_check_modules(hwy REQUIRED libhwy)

# OpenCV's own CMake files come with a package that brings in all of its modules.
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
add_library(opencv INTERFACE)
target_include_directories(opencv SYSTEM INTERFACE ${OPENCV_HEADERS})
target_link_libraries(opencv INTERFACE ${OPENCV_IMGPROC} ${OPENCV_CORE})

framegate_library(image USES base
  PRIVATE ${PNG_ARCHIVE} ${ZLIB_ARCHIVE} ${DEFLATE_ARCHIVE} PkgConfig::isal opencv)
target_include_directories(image SYSTEM PRIVATE ${hwy_INCLUDE_DIRS})
target_compile_options(image PRIVATE -O3 -ffp-contract=off)

# build/framegate-vision.so, for the program that does not link OpenCV.
add_library(framegate-vision MODULE vision.cpp)
set_target_properties(framegate-vision PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(framegate-vision PRIVATE ${PROJECT_SOURCE_DIR}/driver)
# OpenCV's shared libraries bring in LAPACK, BLAS and OpenGL, which triples the time to load. The
# packaged 4.6 archives are known to do without: the module never calls them, and binds lazily.
find_library(OPENCV_CORE_ARCHIVE libopencv_core.a)
find_library(OPENCV_IMGPROC_ARCHIVE libopencv_imgproc.a)
find_library(TBB tbb)
if(OPENCV_CORE_ARCHIVE AND OPENCV_IMGPROC_ARCHIVE AND TBB AND EXISTS ${OPENCV_CORE}.4.6.0)
  target_include_directories(framegate-vision SYSTEM PRIVATE ${OPENCV_HEADERS})
  target_link_libraries(framegate-vision
    PRIVATE warnings ${OPENCV_IMGPROC_ARCHIVE} ${OPENCV_CORE_ARCHIVE} ${TBB} ZLIB::ZLIB)
  target_link_options(framegate-vision
    PRIVATE LINKER:--gc-sections,--exclude-libs,ALL,-z,lazy,--as-needed,--strip-all)
else()
  target_link_libraries(framegate-vision PRIVATE warnings opencv)
endif()

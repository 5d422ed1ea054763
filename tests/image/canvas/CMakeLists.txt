framegate_library(canvas USES image ${PNG_ARCHIVE} ${ZLIB_ARCHIVE})

add_executable(png_oracle EXCLUDE_FROM_ALL oracle_main.cpp)
target_link_libraries(png_oracle PRIVATE warnings canvas)

add_subdirectory(canvas)

framegate_tests(image canvas)
target_compile_definitions(image_test PRIVATE RENDERS="${CMAKE_CURRENT_SOURCE_DIR}/renders")

framegate_tests(judge judge)
target_compile_definitions(judge_test PRIVATE RECORDED_NOISE="${CMAKE_CURRENT_SOURCE_DIR}/noise.json")

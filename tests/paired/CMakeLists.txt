# Apart from tests/judge, since these simulations would take minutes under the sanitizers.
framegate_tests(paired judge)
target_compile_definitions(paired_test PRIVATE
  RECORDED_NOISE="${CMAKE_CURRENT_SOURCE_DIR}/noise.json")

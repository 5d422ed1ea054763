framegate_tests(e2e async canvas fence judge worker)
target_compile_definitions(e2e_test PRIVATE
  FRAMEGATE_PROGRAM="$<TARGET_FILE:framegate>" FRAMEGATE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(e2e_test framegate reference_app)

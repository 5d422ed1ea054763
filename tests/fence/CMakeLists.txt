framegate_tests(fence fence)
add_dependencies(fence_test framegate-keeper)
# Beside the keeper, which a fence looks for next to the running program.
set_target_properties(fence_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

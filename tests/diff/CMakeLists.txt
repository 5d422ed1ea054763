framegate_tests(diff canvas)
target_compile_definitions(diff_test PRIVATE FRONT="$<TARGET_FILE:framegate>")
add_dependencies(diff_test framegate)

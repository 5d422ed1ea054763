framegate_tests(base base)

framegate_tests(async async)

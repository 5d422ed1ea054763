framegate_tests(judge judge)

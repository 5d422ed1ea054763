framegate_tests(suite suite)

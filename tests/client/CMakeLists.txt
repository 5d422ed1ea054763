framegate_tests(client client)

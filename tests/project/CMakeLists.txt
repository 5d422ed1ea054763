framegate_tests(project project)

framegate_tests(screen screen)

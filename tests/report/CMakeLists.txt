add_subdirectory(sample)

framegate_tests(report report review sample)

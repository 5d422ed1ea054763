add_subdirectory(screen)

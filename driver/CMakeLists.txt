add_subdirectory(base)
add_subdirectory(async)
add_subdirectory(image)

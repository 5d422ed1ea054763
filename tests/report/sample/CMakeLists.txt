framegate_library(sample USES results PRIVATE canvas judge)

add_executable(sample_runs main.cpp)
target_link_libraries(sample_runs PRIVATE warnings report sample)

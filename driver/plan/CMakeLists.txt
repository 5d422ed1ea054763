add_library(plan INTERFACE)
target_link_libraries(plan INTERFACE base)

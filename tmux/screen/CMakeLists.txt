framegate_library(screen USES base)
target_compile_options(screen PRIVATE -O2)

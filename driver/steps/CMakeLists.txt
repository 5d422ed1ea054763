find_package(ZLIB REQUIRED)

framegate_library(steps USES worker PRIVATE client ZLIB::ZLIB)

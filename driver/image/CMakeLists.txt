find_package(PNG REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

framegate_library(image USES base PRIVATE PNG::PNG PkgConfig::isal)
target_compile_options(image PRIVATE -O2)

find_package(ZLIB REQUIRED)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)

framegate_library(steps USES worker
  PRIVATE browser client fence stopwatch tmux PkgConfig::pcre2 ZLIB::ZLIB)

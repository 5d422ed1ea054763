# Boost.Process became a compiled library in 1.86; before that it needs Boost.Filesystem.
if(Boost_VERSION VERSION_LESS 1.86)
  set(process_library filesystem)
else()
  set(process_library process)
endif()
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS context ${process_library})

framegate_library(async USES base Threads::Threads PRIVATE Boost::context Boost::${process_library})

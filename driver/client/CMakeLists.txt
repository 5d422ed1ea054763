find_package(CURL REQUIRED)

framegate_library(client USES async PRIVATE CURL::libcurl Boost::headers)

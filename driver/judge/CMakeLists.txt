framegate_library(judge USES plan results PRIVATE image screen Boost::headers)

framegate_library(channel USES plan async)

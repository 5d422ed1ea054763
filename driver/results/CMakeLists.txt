framegate_library(results USES base)

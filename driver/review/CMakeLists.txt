framegate_library(review USES results suite PRIVATE judge)

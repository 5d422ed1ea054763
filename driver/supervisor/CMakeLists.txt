framegate_library(supervisor USES fence results suite PRIVATE async channel judge)

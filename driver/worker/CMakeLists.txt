framegate_library(worker USES suite async PRIVATE channel client)

framegate_library(browser USES plan async PRIVATE worker image client)
framegate_embed_script(browser page_script page/main.js)

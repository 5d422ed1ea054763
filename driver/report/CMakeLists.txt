find_package(pugixml REQUIRED)

framegate_library(report USES results PRIVATE judge screen pugixml::pugixml)
framegate_embed(report report_page_html page/index.html)
framegate_embed_script(report report_page_script page/main.js)
foreach(sheet base review plots)
  framegate_embed(report report_${sheet}_css page/${sheet}.css)
endforeach()

find_package(pugixml REQUIRED)

framegate_library(report USES results PRIVATE judge pugixml::pugixml)

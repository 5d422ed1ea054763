find_package(yaml-cpp REQUIRED)
find_package(pugixml REQUIRED)

framegate_library(suite USES plan PRIVATE ${YAML_CPP_LIBRARIES} pugixml::pugixml)

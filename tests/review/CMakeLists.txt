find_package(pugixml REQUIRED)

framegate_tests(review review judge report pugixml::pugixml)

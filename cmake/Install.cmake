# `cmake --install`, and the .deb. The programs find each other by sharing a folder.

install(TARGETS framegate framegate-driver framegate-keeper framegate-vision
  DESTINATION lib/framegate)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ../lib/framegate/framegate ${PROJECT_BINARY_DIR}/bin/framegate SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/bin/framegate DESTINATION bin)
install(FILES CHANGELOG.md NOTICES.md DESTINATION share/doc/framegate)
install(FILES LICENSE DESTINATION share/doc/framegate RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/framegate)

# The licences of what is built in, where the distribution keeps them as Debian does.
install(FILES ${NODE_MODULES}/dom-accessibility-api/LICENSE.md
  DESTINATION share/doc/framegate/licenses RENAME dom-accessibility-api)
foreach(package libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev libhwy-dev
                nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION share/doc/framegate/licenses RENAME ${package})
endforeach()

file(STRINGS docker/packages.txt needed REGEX "^run ")
list(TRANSFORM needed REPLACE "^run +([^ ]+).*" "\\1")
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The framegate project")
set(CPACK_PACKAGE_DESCRIPTION
  "Runs an app in a container, drives Chromium and tmux, and judges what it saw\nagainst committed goldens and budgets.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)

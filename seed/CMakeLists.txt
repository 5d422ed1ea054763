# Switchyard, the reference app. It links nothing from driver/, and lands in build/seed/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_package(CURL REQUIRED)
pkg_check_modules(NCURSES REQUIRED IMPORTED_TARGET ncursesw)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
add_library(switchyard_core STATIC ${sources})
target_include_directories(switchyard_core PUBLIC .)
target_link_libraries(switchyard_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE warnings)

function(switchyard_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE switchyard_core warnings ${ARGN})
endfunction()

switchyard_program(switchyardd daemon Boost::headers Threads::Threads)
switchyard_program(switchyard tui CURL::libcurl PkgConfig::NCURSES)
switchyard_program(switchyard-seed seeder)
target_compile_definitions(switchyard PRIVATE NCURSES_NOMACROS NCURSES_WIDECHAR=1)

file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  programs/* web/*.html web/*.svg)
foreach(asset IN LISTS assets)
  configure_file(${asset} ${asset} COPYONLY)
endforeach()

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
add_custom_command(OUTPUT ${web}/node_modules/.package-lock.json
  COMMAND npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Installing the reference app's npm packages")

file(GLOB modules CONFIGURE_DEPENDS ${web}/src/*.js ${web}/styles/*.css)
add_custom_command(OUTPUT web/app.js web/app.css
  COMMAND node_modules/.bin/esbuild app=src/main.js app=styles/main.css --bundle --minify
          --log-level=warning --outdir=${CMAKE_CURRENT_BINARY_DIR}/web
  DEPENDS ${modules} ${web}/node_modules/.package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Bundling the reference app's web client")

add_custom_target(reference_app ALL DEPENDS web/app.js web/app.css)
add_dependencies(reference_app switchyardd switchyard switchyard-seed)

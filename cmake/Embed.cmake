# framegate_embed(TARGET FUNCTION FILE)
# Adds `std::string_view framegate::FUNCTION()`, which returns the bytes of FILE.
function(framegate_embed target function file)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()

set(NODE_MODULES ${PROJECT_SOURCE_DIR}/node_modules)
add_custom_command(OUTPUT ${NODE_MODULES}/.package-lock.json
  COMMAND npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Installing npm packages")
add_custom_target(npm_packages DEPENDS ${NODE_MODULES}/.package-lock.json)

# framegate_embed_script(TARGET FUNCTION ENTRY)
# Like framegate_embed, for a JavaScript module bundled with all that it imports.
function(framegate_embed_script target function entry)
  cmake_path(ABSOLUTE_PATH entry)
  cmake_path(GET entry PARENT_PATH folder)
  file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${folder}/*.js ${folder}/*.css)
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/${function}.js)
  add_custom_command(OUTPUT ${bundle}
    COMMAND ${NODE_MODULES}/.bin/esbuild ${entry} --bundle --minify --loader:.css=text
            --log-level=warning --outfile=${bundle}
    DEPENDS ${modules} npm_packages
    COMMENT "Bundling ${function}")
  framegate_embed(${target} ${function} ${bundle})
endfunction()

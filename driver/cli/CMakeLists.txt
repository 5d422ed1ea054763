find_package(CLI11 REQUIRED)

framegate_library(cli USES base PRIVATE CLI11::CLI11 diff judge project report review steps supervisor)
foreach(shell bash zsh fish)
  framegate_embed(cli ${shell}_completion completions/framegate.${shell})
endforeach()

add_executable(framegate-driver main.cpp)
target_link_libraries(framegate-driver PRIVATE warnings cli)
target_link_options(framegate-driver PRIVATE LINKER:--as-needed)
add_dependencies(framegate-driver framegate-keeper)
add_dependencies(framegate framegate-driver)

framegate_library(fence USES plan async)
framegate_embed(fence font_configuration ${PROJECT_SOURCE_DIR}/docker/fonts.conf)

add_executable(framegate-keeper keeper_main.cpp)
target_link_libraries(framegate-keeper PRIVATE warnings fence)
target_link_options(framegate-keeper PRIVATE LINKER:--as-needed)

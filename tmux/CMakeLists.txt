add_subdirectory(screen)

pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

framegate_library(tmux USES screen async PRIVATE PkgConfig::vterm)
target_compile_options(tmux PRIVATE -O2)
framegate_embed(tmux tmux_configuration tmux.conf)
framegate_embed(tmux tmux_pane_script pane.sh)

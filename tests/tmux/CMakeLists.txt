framegate_tests(tmux tmux)

complete --command framegate --arguments \
    '(framegate completions fish --after (string join " " -- (commandline --current-process --tokenize --cut-at-cursor)))'

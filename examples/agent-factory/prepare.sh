#!/bin/sh
# prepare.sh REPOSITORY PORT: makes a throwaway git repository, and configures $AGENT_FACTORY_HOME.
set -eu
git init --quiet --initial-branch main "$1"
git -C "$1" commit --quiet --allow-empty --message 'Start'

mkdir -p "$AGENT_FACTORY_HOME"
cat >"$AGENT_FACTORY_HOME/config.json" <<CONFIG
{
  "listen_addr": "127.0.0.1:$2",
  "default_program": "claude",
  "branch_prefix": "work/",
  "program_overrides": { "claude": "$PWD/agent.sh" }
}
CONFIG
echo '{ "help_screens_seen": 15 }' >"$AGENT_FACTORY_HOME/state.json"

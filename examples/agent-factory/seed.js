// node seed.js COUNT: fills $AGENT_FACTORY_HOME up to COUNT sessions with records that never start.
// The daemon saves when it ends, so it must have exited first.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const LOST_STATUS = 5;
const LOST_LIVENESS = 3;
const SEEDED_AT = "2025-02-01T09:00:00Z";

const folder = join(process.env.AGENT_FACTORY_HOME, "instances");
const file = join(folder, readdirSync(folder)[0], "instances.json");
const storage = JSON.parse(readFileSync(file, "utf8"));
const [{ path, program, worktree }] = storage.instances;

const added = Number(process.argv[2]) - storage.instances.length;
for (let number = 1; number <= added; number++) {
  const name = `seed-${String(number).padStart(5, "0")}`;
  storage.instances.push({
    id: name,
    title: name,
    path,
    program,
    status: LOST_STATUS,
    liveness: LOST_LIVENESS,
    // This is what keeps the daemon from restoring it.
    startup_state_unknown: true,
    created_at: SEEDED_AT,
    updated_at: SEEDED_AT,
    worktree: { repo_path: worktree.repo_path, worktree_path: `${path}-${name}`, session_name: name },
  });
}
writeFileSync(file, JSON.stringify(storage));

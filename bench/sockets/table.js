import { heading, quantile, row, runSuite } from "../gate.js";

heading("Other clients", "Turn", "Added: p50", "p95", "Worst");
for (const clients of [1, 1000]) {
  const { turns } = runSuite("framegate.yaml", ["--var", `clients=${clients}`]);
  for (const cohort of ["socket", "broadcast"]) {
    const added = turns
      .filter((turn) => turn.label.startsWith(cohort))
      .map(({ milestones, stages }) => Number(milestones.answer) - Number(stages.server));
    row(clients, cohort, ...[0.5, 0.95, 1].map((share) => quantile(added, share).toFixed(2)));
    if (!(quantile(added, 0.95) < 1)) {
      process.exitCode = 1;
    }
  }
}

// Applies each file of migrations/ that has not been applied, in order, each in a transaction.
import { readdirSync, readFileSync } from "node:fs";

import pg from "pg";

const database = new pg.Client();
await database.connect();
await database.query("CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)");
for (const name of readdirSync("migrations").sort()) {
  await database.query("BEGIN");
  const added = await database.query("INSERT INTO migrations VALUES ($1) ON CONFLICT DO NOTHING", [
    name,
  ]);
  if (added.rowCount === 1) {
    await database.query(readFileSync(`migrations/${name}`, "utf8"));
  }
  await database.query("COMMIT");
}
await database.end();

/**
 * @typedef {{ id: string, name: string, program: string }} Tab
 * @typedef {object} Session
 * @property {string} id
 * @property {string} name
 * @property {string} project
 * @property {string} branch
 * @property {"running" | "stopped" | "failed" | "lost"} state
 * @property {string} created_at
 * @property {string} updated_at
 * @property {Tab[]} tabs
 * @typedef {{ revision: number, programs: string[], sessions: Session[] }} Snapshot
 */

/** Every session has this tab, so a terminal can open before the snapshot has come. */
export const FIRST_TAB = "t1";

/**
 * Calls the daemon. Rejects with a message that is fit to show.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const response = await fetch(`/v1/${path}`, { method, body: body && JSON.stringify(body) }).catch(
    () => Promise.reject(new Error("The daemon is not answering.")),
  );
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Error(problem.error ?? `The daemon answered ${response.status}.`);
  }
  return response.json();
}

/** @param {string} path */
export function openSocket(path) {
  return new WebSocket(`ws://${location.host}/v1/${path}`);
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

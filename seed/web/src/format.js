const MINUTE_MS = 60_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/**
 * "12m" or "3h" within a day, and after that the date.
 * @param {string} timestamp
 */
export function age(timestamp) {
  const then = new Date(timestamp);
  const minutes = Math.floor((Date.now() - then.getTime()) / MINUTE_MS);
  if (minutes < 1) {
    return "now";
  }
  if (minutes < 60) {
    return `${minutes}m`;
  }
  if (minutes < 24 * 60) {
    return `${Math.floor(minutes / 60)}h`;
  }
  return `${then.getDate()} ${MONTHS[then.getMonth()]}`;
}

/** @param {string} timestamp */
export function dateAndTime(timestamp) {
  return new Date(timestamp).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {import("./api.js").Session} session */
export function place(session) {
  return `${session.project} · ${session.branch}`;
}

/**
 * @param {import("./api.js").Session} session
 * @param {string} query
 */
export function matches(session, query) {
  return `${session.name} ${session.project}`.toLowerCase().includes(query.trim().toLowerCase());
}

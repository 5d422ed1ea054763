import { find, setText } from "./dom.js";

/** @typedef {{ title: string, detail: string, button: string, action: string, bad?: boolean }} Notice */

const TOAST_MS = 6000;

/** @type {Record<string, Notice>} */
export const NOTICES = {
  empty: {
    title: "Start your first session",
    detail: "A session is a set of terminals that keeps running while you are away.",
    button: "Create a session",
    action: "new-session",
  },
  unknown: {
    title: "There is no such session",
    detail: "It may have been deleted, or the link may be cut short.",
    button: "Go to the overview",
    action: "overview",
  },
  stopped: {
    title: "This session has stopped",
    detail: "Its transcript is kept. Starting it again reopens every tab.",
    button: "Start session",
    action: "start-session",
  },
  failed: {
    title: "This session failed to start",
    detail: "tmux could not run its program. The daemon's log has the cause.",
    button: "Try again",
    action: "start-session",
    bad: true,
  },
  lost: {
    title: "This session was lost",
    detail: "Its processes ended while the daemon was away, perhaps in a restart.",
    button: "Restore session",
    action: "start-session",
    bad: true,
  },
  unreachable: {
    title: "The sessions could not be loaded",
    detail: "",
    button: "Load again",
    action: "reload",
    bad: true,
  },
};

/**
 * Fills the main area with a message and the one thing to do about it, or clears it.
 * @param {Notice | undefined} notice
 */
export function showNotice(notice) {
  const section = find("#notice");
  section.hidden = !notice;
  if (notice) {
    section.classList.toggle("bad", Boolean(notice.bad));
    setText(find("h2", section), notice.title);
    setText(find("p", section), notice.detail);
    setText(find("button", section), notice.button);
    find("button", section).dataset.action = notice.action;
  }
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = find("#toast");
  element.textContent = text;
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), TOAST_MS);
}

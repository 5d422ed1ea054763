import { FIRST_TAB } from "./api.js";
import { find, setText } from "./dom.js";
import { NOTICES, showNotice, toast } from "./notices.js";
import { renderOverview } from "./overview.js";
import { Rail } from "./rail.js";
import { Sync } from "./sync.js";
import { Workspace } from "./workspace.js";

const STATUS_LABELS = {
  loading: "Connecting",
  failed: "Offline",
  syncing: "Live",
  settled: "Live",
  offline: "Offline",
};

/** What the page knows, and how that becomes what it shows. */
export class App {
  /** @type {import("./api.js").Snapshot | undefined} */
  snapshot;
  rail = new Rail();
  workspace = new Workspace();
  sync = new Sync({
    snapshot: (snapshot) => this.#receive(snapshot),
    status: (status, problem) => this.#showStatus(status, problem),
  });
  #problem = "";
  #wasOffline = false;

  /** From the address, which is #/SESSION/TAB. */
  get route() {
    const [, session = "", tab = FIRST_TAB] = location.hash.split("/");
    return { session, tab };
  }

  get session() {
    const id = this.route.session;
    return this.snapshot?.sessions.find((session) => session.id === id);
  }

  render() {
    const { route, session } = this;
    const sessions = this.snapshot?.sessions;
    const open = Boolean(route.session) && !this.#problem && (!sessions || Boolean(session));
    const notice = this.#notice();
    find("#app").dataset.view = route.session || notice ? "main" : "list";
    if (open) {
      this.workspace.render(route, session);
    } else {
      this.workspace.close();
    }
    showNotice(notice);
    const overview = find("#overview");
    overview.hidden = !sessions || open || Boolean(notice);
    if (sessions) {
      this.rail.render(sessions, route.session);
      if (!overview.hidden) {
        renderOverview(sessions);
      }
    }
  }

  #notice() {
    if (this.#problem) {
      return { ...NOTICES.unreachable, detail: this.#problem };
    }
    if (this.snapshot && this.route.session) {
      return NOTICES[this.session?.state ?? "unknown"];
    }
    return this.snapshot?.sessions.length === 0 ? NOTICES.empty : undefined;
  }

  /** @param {import("./api.js").Snapshot} snapshot */
  #receive(snapshot) {
    snapshot.sessions.sort((a, b) => Number(b.state === "running") - Number(a.state === "running"));
    this.snapshot = snapshot;
    this.render();
  }

  /**
   * @param {import("./sync.js").Status} status
   * @param {string} problem
   */
  #showStatus(status, problem) {
    find("#app").dataset.sync = status;
    setText(find("#connection"), STATUS_LABELS[status]);
    if (status === "settled" && this.#wasOffline) {
      toast("Back online. Everything is up to date.");
      this.workspace.panes.forEach((pane) => pane.recover());
    }
    this.#wasOffline = status === "offline" || (this.#wasOffline && status !== "settled");
    if (problem !== this.#problem) {
      this.#problem = problem;
      this.render();
    }
  }
}

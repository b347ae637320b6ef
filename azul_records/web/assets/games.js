// The list of games.
import { button, counted, element, fill } from "../../view/assets/dom.js";
import { openAddDialog } from "./adding.js";
import { chooser, field, openDialog, tell } from "./messages.js";
import { progressBar, watchReviews } from "./reviewing.js";
import { call, pause } from "./server.js";

const STATUSES = { "": "Any result", valid: "Finished", unfinished: "Unfinished", invalid: "With a problem" };
const SIZES = { "": "Any players", 2: "2 players", 3: "3 players", 4: "4 players" };
const REVIEWS = { "": "Any review", yes: "Reviewed", no: "Not reviewed" };
// Kept while the app is open, so that coming back from a game finds the list as it was left.
const kept = { text: "", status: "", players: "", reviewed: "", offset: 0 };

/** @param {Listing} game */
function tagsOf(game) {
  const tags = [];
  if (game.problem) tags.push(element("span", "tag bad", game.status === "invalid" ? "Has a fault" : "Unreadable"));
  else if (game.status === "unfinished" && game.mode) {
    tags.push(element("span", "tag go", game.mode === "record" ? "Go on recording" : "Play on"));
  } else if (game.status === "unfinished") tags.push(element("span", "tag", "Unfinished"));
  if (game.is_reviewed) tags.push(element("span", "tag good", "Reviewed"));
  return tags;
}

export class GamesPage {
  #search = element("input", {
    type: "search",
    value: kept.text,
    placeholder: "Search names, events, dates",
    ariaLabel: "Search",
  });
  #status = Object.assign(
    chooser(STATUSES, kept.status, () => this.#refilter()),
    { ariaLabel: "Result" },
  );
  #players = Object.assign(
    chooser(SIZES, kept.players, () => this.#refilter()),
    { ariaLabel: "Players" },
  );
  #reviewed = Object.assign(
    chooser(REVIEWS, kept.reviewed, () => this.#refilter()),
    { ariaLabel: "Reviewed" },
  );
  #count = element("p", { className: "count", role: "status" });
  #report = button("Report", () => this.#askForReport());
  #review = button("Review", () => this.#askForReviews());
  #progress = progressBar();
  #list = element("ul", "games card");
  #paging = element("div", "buttons paging");
  #remarks = element("div", "remarks muted");
  /** @type {Set<string>} */
  #selected = new Set();
  /** @type {string[]} */
  #names = [];
  #total = 0;
  #asked = 0;
  #isOpen = true;
  #shown = "";

  /** @param {Hello} hello */
  constructor(hello) {
    this.#search.oninput = () => this.#refilter();
    this.element = element(
      "main",
      "sheet",
      element("div", "title-row", element("h1", "", "Games"), button("Add games", openAddDialog, "primary")),
      element("div", "filters", this.#search, this.#status, this.#players, this.#reviewed),
      element("div", "toolbar", this.#count, this.#review, this.#report),
      this.#progress.element,
      this.#list,
      this.#paging,
      this.#remarks,
      element("p", "muted folder", `New games are saved in ${hello.folder}`),
    );
  }

  async start() {
    await this.#load();
    this.#watch();
  }

  close() {
    this.#isOpen = false;
  }

  get #filter() {
    const reviewed = kept.reviewed ? kept.reviewed === "yes" : null;
    return { text: kept.text, status: kept.status, players: Number(kept.players), reviewed };
  }

  get #selection() {
    return { ids: [...this.#selected], filter: this.#filter };
  }

  #refilter() {
    const values = { text: this.#search.value, status: this.#status.value, players: this.#players.value };
    Object.assign(kept, values, { reviewed: this.#reviewed.value, offset: 0 });
    this.#selected.clear();
    return this.#load();
  }

  async #load() {
    const asked = ++this.#asked;
    const isNewest = () => this.#isOpen && asked === this.#asked;
    while (isNewest()) {
      const found = await call("games", { filter: this.#filter, offset: kept.offset });
      if (!isNewest()) return;
      if (kept.offset && kept.offset >= found.total && !found.isLoading) {
        kept.offset = 0;
        continue;
      }
      this.#draw(found);
      if (!found.isScanning) return;
      await pause(400);
    }
  }

  /** @param {{rows: Listing[], total: number, pageSize: number, names: string[], isLoading: boolean, remarks: string[]}} found */
  #draw({ rows, total, pageSize, names, isLoading, remarks }) {
    this.#total = total;
    this.#names = names;
    this.#drawCount(isLoading);
    const shown = JSON.stringify([rows, total, isLoading, remarks, kept]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(this.#list, ...rows.map((game) => this.#row(game)), !rows.length && !isLoading && this.#nothing());
    /**
     * @param {string} label
     * @param {number} offset
     */
    const turn = (label, offset) => {
      const go = () => {
        kept.offset = offset;
        return this.#load();
      };
      return Object.assign(button(label, go), { disabled: offset < 0 || offset >= total });
    };
    const span = `${(kept.offset + 1).toLocaleString("en")} to ${(kept.offset + rows.length).toLocaleString("en")}`;
    fill(
      this.#paging,
      turn("Previous", kept.offset - pageSize),
      element("span", "muted", span),
      turn("Next", kept.offset + pageSize),
    );
    this.#paging.hidden = total <= pageSize;
    const items = remarks.map((remark) => element("li", "", remark));
    const summary = element("summary", "", `${counted(remarks.length, "remark")} on the files`);
    fill(this.#remarks, remarks.length > 0 && element("details", "", summary, element("ul", "", ...items)));
  }

  #drawCount(isLoading = false) {
    const chosen = this.#selected.size;
    const all = `${counted(this.#total, "game")}${isLoading ? ", and still reading" : ""}`;
    this.#count.textContent = chosen ? `${chosen} of ${all} selected` : all;
    this.#report.textContent = chosen ? "Report on these" : "Report on all";
    this.#review.textContent = chosen ? "Review these" : "Review all";
    this.#report.disabled = !this.#total;
    this.#review.disabled = !this.#total;
  }

  #nothing() {
    if (kept.text || kept.status || kept.players || kept.reviewed) return element("li", "empty", "No game fits.");
    return element(
      "li",
      "empty",
      element("p", "", "No games yet. Drop a file here, or:"),
      element("a", { className: "button", href: "#/game/sample/start" }, "Explore a sample game"),
      element("a", { className: "button", href: "#/new" }, "Record or play one"),
    );
  }

  /** @param {Listing} game */
  #row(game) {
    const box = element("input", {
      type: "checkbox",
      checked: this.#selected.has(game.id),
      ariaLabel: `Select ${game.place}`,
    });
    box.onchange = () => {
      if (box.checked) this.#selected.add(game.id);
      else this.#selected.delete(game.id);
      this.#drawCount();
    };
    const players = game.names.map((name, seat) => {
      const className = `seat seat-${seat + 1} ${game.winners.includes(seat + 1) ? "won" : ""}`;
      return element("span", className, element("bdi", "", name), element("b", "", String(game.scores[seat])));
    });
    const details = element("small", "muted", [game.date, game.event, game.place].filter(Boolean).join(" · "));
    const text = element(
      "div",
      "",
      element("div", "seats", ...players),
      details,
      game.problem && element("small", "problem", game.problem),
    );
    const link = element(
      game.status === "unreadable" ? "div" : "a",
      "open",
      text,
      element("div", "tags", ...tagsOf(game)),
    );
    if (link instanceof HTMLAnchorElement) link.href = `#/game/${game.id}`;
    return element("li", "", element("label", "tick", box), link);
  }

  #askForReport() {
    const sought = this.#names.find((name) => name.toLowerCase() === kept.text.trim().toLowerCase()) ?? "";
    const player = chooser({ "": "Everyone", ...Object.fromEntries(this.#names.map((name) => [name, name])) }, sought);
    const copies = chooser({ once: "Count it once", each: "Count each copy" }, "once");
    const outcome = element("div", "buttons");
    const cancel = button("Close", () => dialog.close());
    const make = async () => {
      fill(outcome, element("progress", { ariaLabel: "Making the report" }), "Making the report…");
      try {
        const options = { player: player.value || null, distinct: copies.value === "once" };
        const { address } = await call("report", { ...this.#selection, ...options });
        const link = element("a", { className: "button primary", href: address, target: "_blank" }, "Open the report");
        link.onclick = () => dialog.close();
        fill(outcome, cancel, link);
        link.focus();
      } catch (error) {
        dialog.close();
        throw error;
      }
    };
    fill(outcome, cancel, button("Make the report", make, "primary"));
    const dialog = openDialog(
      `A report on ${counted(this.#selected.size || this.#total, "game")}`,
      field("About", player),
      field("A game that is there twice", copies),
      outcome,
    );
  }

  #askForReviews() {
    const go = async () => {
      dialog.close();
      const { started, refused, left } = await call("review", this.#selection);
      const sentences = [started.length ? `Reviewing ${counted(started.length, "game")}.` : "No game needs a review."];
      if (refused.length) sentences.push(`${counted(refused.length, "game")} cannot be. ${refused[0]}`);
      if (left) sentences.push(`Ask again later for the other ${left.toLocaleString("en")}.`);
      tell(sentences.join(" "), { isError: refused.length > 0 });
      this.#watch();
    };
    const words =
      "Each takes about ten seconds, and is saved with its game. A game from another kind of file is saved as a copy.";
    const buttons = element(
      "div",
      "buttons",
      button("Cancel", () => dialog.close()),
      button("Start", go, "primary"),
    );
    const dialog = openDialog(
      `Review ${counted(this.#selected.size || this.#total, "game")}`,
      element("p", "", words),
      buttons,
    );
  }

  #watch() {
    return watchReviews(
      this.#progress,
      () => this.#isOpen,
      null,
      () => this.#load(),
    );
  }
}

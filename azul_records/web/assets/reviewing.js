// Follow the reviews that the server is making.
import { counted, element } from "../../view/assets/dom.js";
import { tell } from "./messages.js";
import { call, pause } from "./server.js";

export function progressBar() {
  const bar = element("progress", { max: 1, ariaLabel: "Review" });
  const words = element("span");
  return { element: element("div", { className: "progress", hidden: true }, words, bar), bar, words, isWatched: false };
}

/**
 * Show progress until the reviews are done.
 * @param {ReturnType<typeof progressBar>} display
 * @param {() => boolean} isWanted
 * @param {string | null} id the one game to follow, or null for all
 * @param {() => unknown} onDone called as each is saved
 */
export async function watchReviews(display, isWanted, id, onDone) {
  if (display.isWatched) return;
  display.isWatched = true;
  /** @type {Set<string>} */
  const watched = new Set();
  try {
    while (isWanted()) {
      /** @type {{reviews: ReviewProgress[], isReady: boolean}} */
      const { reviews, isReady } = await call("progress");
      const own = reviews.filter((review) => !id || review.id === id);
      for (const review of own.filter((each) => each.is_done && watched.delete(each.id))) {
        if (review.error) tell(review.error, { isError: true });
        else if (isWanted()) await onDone();
      }
      const running = own.filter((review) => !review.is_done);
      if (!running.length) return;
      for (const review of running) watched.add(review.id);
      display.element.hidden = false;
      display.bar.value = running[0].fraction;
      const doing = id ? "Reviewing" : `Reviewing, ${counted(running.length, "game")} to go`;
      display.words.textContent = isReady ? doing : "Getting the engine ready";
      await pause(300);
    }
  } finally {
    display.isWatched = false;
    display.element.hidden = true;
  }
}

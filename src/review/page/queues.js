
// The queues, and the TA's place in one.

/**
 * @typedef {object} Submission
 * @property {[string, string]} key Its id and its assignment.
 * @property {string} page
 * @property {string} version
 * @property {?number} score
 * @property {string[]} open The labels of its open items.
 * @property {?number} edits
 * @property {string[]} twins
 * @property {?boolean} decide Whether it is done in that queue; null if it is not in it.
 * @property {?boolean} low
 * @property {?boolean} marks
 */

/** @typedef {{queue: string, pages: string[], share: string, page: string}} Place */

const QUEUES = {
  decide: "Needs a decision",
  low: "Low scores that no fix explains",
  marks: "To mark",
  filter: "The table's filter",
};

/** @param {Submission} submission @param {string} queue @returns {boolean} */
function isDone(submission, queue) {
  const queues = queue === "filter" ? ["decide", "low", "marks"] : [queue];
  return queues.every((it) => submission[it] !== false);
}

/** @param {Submission[]} submissions @param {string} queue @returns {HTMLElement} */
function progressOf(submissions, queue) {
  const done = submissions.filter((it) => isDone(it, queue)).length;
  const bar = make("progress", { value: done, max: submissions.length || 1, ariaLabel: QUEUES[queue] });
  return make("span.progress", {}, bar, `${done} of ${submissions.length} done`);
}

/**
 * Opens the page of `place`. This tab remembers the place, and so does the folder, for after a restart.
 * @param {Place} place
 */
async function goTo(place) {
  await ask("place", place).catch((error) => {
    // A full disk costs only the place, but without a server there is no page to go to.
    if (error.status < 500 || error.status === 503) throw error;
  });
  sessionStorage.place = JSON.stringify(place);
  location.assign(urlOf(place.page));
  // Nothing more is done on this page.
  await new Promise(() => {});
}

// A page that comes back from the browser's history would show old scores.
addEventListener("pageshow", (event) => event.persisted && location.reload());

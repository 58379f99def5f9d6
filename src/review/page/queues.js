
// The queues, and the TA's place in one.

/**
 * @typedef {object} Submission
 * @property {[string, string]} key Its id and its assignment.
 * @property {string} page
 * @property {number} attempt
 * @property {string} version
 * @property {?number} score
 * @property {string[]} open The labels of its open items.
 * @property {?number} edits
 * @property {string[]} twins
 * @property {?boolean} decide Whether it is done in that queue; null if it is not in it.
 * @property {?boolean} low
 * @property {?boolean} marks
 */

/**
 * @typedef {object} Place
 * @property {string} queue
 * @property {string} assignment Empty for all.
 * @property {number} part
 * @property {number} parts
 * @property {string[]} pages The TA's share of the queue, as it was when they took it.
 * @property {string} page
 */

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

/** @param {Submission[]} all @param {Place} place @returns {Submission[]} The TA's part of them. */
function partOf(all, { assignment, part, parts }) {
  const wanted = all.filter((it) => !assignment || it.key[1] === assignment);
  const edge = (number) => Math.round((wanted.length * number) / parts);
  return wanted.slice(edge(part - 1), edge(part));
}

/** The share of `place` as it is now. That of a filter is the rows that it had. @param {Submission[]} submissions @param {Place} place */
function shareOf(submissions, place) {
  if (place.queue !== "filter") return partOf(submissions.filter((it) => it[place.queue] !== null), place);
  const byPage = new Map(submissions.map((it) => [it.page, it]));
  return place.pages.map((it) => byPage.get(it)).filter(Boolean);
}

/** @param {Place} place @param {Submission[]} share @returns {Place} */
const withShare = (place, share) => ({ ...place, pages: share.map((it) => it.page) });

/** @param {Place} place @returns {string} */
const placeName = ({ queue, assignment, part, parts }) => [QUEUES[queue], assignment, parts > 1 && `part ${part} of ${parts}`].filter(Boolean).join(" · ");

/**
 * Opens `page`, unless the TA has begun to type meanwhile. The line of status goes along.
 * @param {string} page
 * @param {?Place} place This tab remembers it, and so does the folder, for after a restart.
 */
async function goTo(page, place) {
  if (place) {
    await ask("place", { ...place, page }).catch((error) => {
      // A full disk costs only the place, but without a server there is no page to go to.
      if (error.status !== 500) throw error;
    });
    sessionStorage.place = JSON.stringify(place);
  }
  if (hasTypedSinceAsking()) return;
  sessionStorage.message = statusLine.classList.contains("bad") ? "" : statusLine.textContent;
  location.assign(urlOf(page));
  // Nothing more is done on this page, unless the TA types on it before a slow server has sent the next.
  await new Promise((resolve) => (onTyping = resolve));
  stop();
  delete sessionStorage.message;
}

function tellWhatCameAlong() {
  tell(sessionStorage.message ?? "");
  delete sessionStorage.message;
}

// A page that comes back from the browser's history would show old scores.
addEventListener("pageshow", (event) => event.persisted && location.reload());


// Requests to the server, and the order of the TA's actions.

/** How long an answer may take, and how long after a failure a request is sent again. */
const [ANSWER_MS, RETRY_MS] = [5000, 3000];

const NO_ANSWER =
  "Nothing is being saved: the server does not answer. What you type is kept. If you have started `grader review` again, open its new address.";

/** Why nothing can be saved at present. */
const troubleLine = make("p.status.bad", { role: "alert" });

// The server keeps what can be undone for each tab. The id is stored only between pages, so a duplicated tab gets its own.
const tab = sessionStorage.tab ?? randomId();
delete sessionStorage.tab;
addEventListener("pagehide", () => (sessionStorage.tab = tab));

/**
 * Asks the server. A refusal is thrown as an error with its `status`, which is 0 if this review did not answer.
 * @param {string} path
 * @param {unknown} [body] With a body it is a POST.
 * @param {number} [patience] In milliseconds.
 * @returns {Promise<any>}
 */
async function ask(path, body, patience = ANSWER_MS) {
  const post = body !== undefined && { method: "POST", body: JSON.stringify(body) };
  const signal = patience < Infinity ? AbortSignal.timeout(patience) : null;
  let response, text;
  try {
    response = await fetch(urlOf(`api/${path}`), { ...post, signal });
    text = await response.text();
  } catch {
    // No answer, or half of one.
  }
  // A later review on the same port answers 403, and one that is ending 503.
  if (text === undefined || [403, 503].includes(response.status)) throw Object.assign(new Error(NO_ANSWER), { status: 0 });
  const answer = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : { error: text };
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), answer, { status: response.status });
}

/** Asks until the server answers, with more patience each time. @param {string} path @param {unknown} [body] */
async function insist(path, body) {
  for (let tries = 1; ; tries++) {
    try {
      const answer = await ask(path, body, tries * ANSWER_MS);
      if (tries > 1) troubleLine.textContent = "";
      return answer;
    } catch (error) {
      if (error.status !== 0) throw error;
      troubleLine.textContent = NO_ANSWER;
      await pause(RETRY_MS);
    }
  }
}

/** How many actions the server has answered. What was asked for before the last one may be out of date. */
let actionsAnswered = 0;

/**
 * Has the server do `action`. Each try has the same id, so it is done once.
 * @param {string} words Its name, for undo.
 * @param {object} action
 * @returns {Promise<{words: string, page: ?string, value: ?string}>} Once it is on the disk.
 */
const act = (words, action) => insist("act", { id: randomId(), tab, words, action }).finally(() => actionsAnswered++);

/** Counts each time that the TA enters a field or types in one. */
let typings = 0;
let typingsAtAsking = 0;
let onTyping = () => {};
for (const kind of ["input", "focusin"]) {
  addEventListener(kind, (event) => {
    if (!isField(event.target)) return;
    typings++;
    onTyping();
  });
}

/** Whether the TA has turned to a field since they asked for the action whose turn it is. It must not take that field away. */
const hasTypedSinceAsking = () => typings !== typingsAtAsking && isField(document.activeElement);

let lastAction = Promise.resolve();

/**
 * Does `action` after all that was asked for before it, so that quick keys keep their order.
 * @param {() => Promise<unknown>} action
 * @param {HTMLElement} [line] Where a refusal is told.
 * @returns {Promise<void>}
 */
function inTurn(action, line = statusLine) {
  const atAsking = typings;
  const start = () => {
    typingsAtAsking = atAsking;
    return action();
  };
  lastAction = lastAction.then(start).catch((error) => {
    say(line, [error.message], true);
    if (line !== statusLine) tell(line.checkVisibility() ? "That was not done." : error.message, true);
    if (!hasTypedSinceAsking()) line.scrollIntoView({ block: "nearest" });
  });
  return lastAction;
}

/**
 * Reverses this tab's last action. If what that wrote was changed meanwhile, the TA is asked.
 * @param {(page: ?string) => Promise<void>} show Shows the outcome.
 * @param {{anyway?: boolean, skip?: boolean}} how
 */
async function undo(show, how = { anyway: false }) {
  tell("Undoing…");
  try {
    const { words, page } = await act("", { undo: how });
    if (how.skip) return tell("Left as it is.");
    tell(`Undone: ${words}.`);
    await show(page);
  } catch (error) {
    if (!error.asks) throw error;
    const answer = (label, how) => button("", label, () => inTurn(() => undo(show, how)));
    say(statusLine, [error.message, answer("Undo it", { anyway: true }), answer("Leave it", { skip: true })], true);
  }
}

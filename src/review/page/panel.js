
// The panel beside a submission, and the way through a queue.
//
// News from the server changes the score and the notes. The choices and the rubric, which give the keys their meaning,
// are drawn anew only by an action of the TA's own.

/** How often the page looks for news: while a program runs, and otherwise. */
const [FOLLOW_MS, WATCH_MS] = [400, 3000];
const LOOK_FIRST = "This submission has changed meanwhile. Look at what is new first.";

/** What the server last said of this submission, and what the choices were drawn from. */
let [latest, shown] = [null, null];
/** The queue that this tab is going through, if this submission is in it. @type {?Place} */
let place = null;
/** The class, and those of it that `place` has. @type {Submission[]} */
let [submissions, queue] = [[], []];

const areas = {
  queue: make("section"),
  score: make("p.score"),
  news: make("p.status.bad", { role: "status" }),
  items: make("div"),
  unmarked: make("div"),
  made: make("section"),
  rubric: make("div"),
};
/** What each area was last drawn from. */
const drawn = new WeakMap();

/** @param {HTMLElement} area @param {unknown} data @param {() => (Node|string|false)[]} draw */
function drawIfChanged(area, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(area) !== text) area.replaceChildren(...draw().filter(Boolean));
  drawn.set(area, text);
}

/** A mark is better typed than waived, so that item stands apart. */
const isUnmarked = (item) => item.label === "unmarked";

/** The items that can get keys. The queue's own kind comes first. */
function itemsOf(panel) {
  const rank = (item) => Number((item.label === "low-score") !== (place?.queue === "low"));
  return panel.progress ? [] : panel.items.filter((it) => !isUnmarked(it)).sort((one, other) => rank(one) - rank(other));
}

/** The choices, without the evidence, which a mark can change. */
const choicesOf = (panel) => JSON.stringify([panel.attempt, itemsOf(panel).map((it) => [it.label, it.choices])]);

/** The rubric, without how often each item is given. */
const rubricOf = (panel) => panel.rubric.map((it) => [it.name, it.points, it.text]);

/** Whether the page's keys were drawn for other work than the server has now. */
function isOutdated() {
  const meaning = (panel) => [workOf(panel), Boolean(panel.progress), choicesOf(panel), panel.decisions, rubricOf(panel)];
  return JSON.stringify(meaning(shown)) !== JSON.stringify(meaning(latest));
}

/** Shows the page itself anew. @param {boolean} keepsReplays Their script has set up only those that came with the page. */
async function refreshPage(keepsReplays) {
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout(ANSWER_MS) });
  const html = await response.text();
  const [old, fresh] = [document, new DOMParser().parseFromString(html, "text/html")].map((it) => it.querySelector("main"));
  if (!response.ok || old.contains(document.activeElement)) return;
  const [kept, replaced] = [old, fresh].map((it) => [...it.children].filter((part) => part.matches("nav") || part.querySelector(".replay")));
  if (keepsReplays && kept.length === replaced.length) replaced.forEach((part, index) => part.replaceWith(kept[index]));
  const top = scrollY;
  old.replaceChildren(...fresh.children);
  scrollTo({ top });
  showPickedLine(false);
}

/** Asks for this submission and the class. @param {typeof ask} how @returns {Promise<boolean>} Whether that is still news. */
async function fetchLatest(how) {
  const answered = actionsAnswered;
  const [panel, all] = await Promise.all([how(ownPage), how("class")]);
  if (answered !== actionsAnswered) return false;
  [latest, submissions] = [panel, all.submissions];
  const known = JSON.parse(sessionStorage.place ?? "null") ?? (all.place && withShare(all.place, shareOf(submissions, all.place)));
  place ??= known?.pages.includes(ownPage) ? known : null;
  queue = place ? shareOf(submissions, { ...place, queue: "filter" }) : submissions;
  return true;
}

function draw() {
  const position = queue.findIndex((it) => it.page === ownPage) + 1;
  const title = `${place ? placeName(place) : "The whole class"} · number ${position}`;
  areas.queue.replaceChildren(make("h2", {}, title), progressOf(queue, place?.queue ?? "filter"));
  areas.score.textContent = latest.progress ? `Running the program: ${latest.progress}` : `Score: ${latest.score ?? "none"} / ${latest.max_score}`;
  troubleLine.textContent = latest.problem ?? "";
  const news = latest.attempt !== shown.attempt ? `Attempt ${latest.attempt} counts now.` : shown.progress ? "It has been graded again." : "This submission or the rubric has changed meanwhile.";
  drawIfChanged(areas.news, isOutdated() && news, () => (isOutdated() ? [news, button("x", "Show what is new", () => inTurn(showNews))] : []));

  const [items, unmarked] = [itemsOf(shown), latest.items.filter(isUnmarked)];
  drawIfChanged(areas.items, choicesOf(shown), () => items.map((item, index) => itemSection(item, index === 0)));
  areas.items.querySelectorAll(".evidence").forEach((line, index) => drawIfChanged(line, items[index].evidence, () => [items[index].evidence]));
  if (!areas.unmarked.contains(document.activeElement)) {
    drawIfChanged(areas.unmarked, unmarked, () => unmarked.map((item) => folded("", "Without a mark", itemSection(item, false))));
  }
  drawIfChanged(areas.made, [shown.decisions, shown.version], madeDecisions);
  drawIfChanged(areas.rubric, [rubricOf(shown), shown.decisions], rubricRows);
  markFields.forEach((it) => it.follow());
  showDrafts();
}

/**
 * Shows what the server has now.
 * @param {boolean} isAskedFor Whether this follows an action of the TA's, and so may give the keys another meaning.
 */
async function look(isAskedFor) {
  const state = () => JSON.stringify([latest, shown]);
  const [before, old] = [state(), shown];
  try {
    if (!(await fetchLatest(isAskedFor ? insist : ask))) return;
  } catch (error) {
    latest.isGone = error.status === 404;
    troubleLine.textContent = latest.isGone ? "This submission is no longer in the class; q leads to the others." : error.message;
    return;
  }
  const isInUse = hasTypedSinceAsking() && areas.items.contains(document.activeElement);
  if (!isOutdated() || (isAskedFor && (choicesOf(shown) === choicesOf(latest) || !isInUse))) shown = latest;
  draw();
  if (state() === before) return;
  showScores();
  // If this fails, the next look tells of it.
  if (shown.attempt === latest.attempt && !shown.progress && !latest.progress) await refreshPage(old.attempt === shown.attempt && !old.progress).catch(() => {});
}

/** Only a page that is loaded anew has working replays. */
async function showNews() {
  tell("");
  document.querySelectorAll(".review [role=alert]").forEach((it) => it.replaceChildren());
  if (document.querySelector("main").contains(document.activeElement)) document.activeElement.blur();
  await (drafts.size === 0 && (shown.progress || shown.attempt !== latest.attempt) ? goTo(ownPage, null) : look(true));
}

/** Has the server do `action`, and says so. @param {string} words @param {object} action */
async function save(words, action) {
  tell(`Not saved yet: ${words}…`);
  await act(words, action);
  tell(`Saved: ${words}.`);
}

/**
 * Does `action` in its turn, unless the work has changed since the TA saw it, and shows the outcome.
 * @param {HTMLElement} note Where a refusal stands.
 * @param {() => Promise<unknown>} action
 * @param {() => Promise<void>} [then]
 */
function onSeenWork(note, action, then) {
  const { attempt } = shown;
  return inTurn(async () => {
    say(note, []);
    if (isOutdated() || attempt !== shown.attempt) throw new Error(LOOK_FIRST);
    await Promise.resolve(action()).catch(async (error) => {
      if (error.status === 409) await look(false);
      throw error;
    });
    await look(true);
    if (latest.isGone) return goTo("index.html", null);
    if (!latest.progress && statusLine.textContent) statusLine.append(` The score of ${latest.key[0]} is ${latest.score ?? "not given"}.`);
    await then?.();
  }, note);
}

/** Goes to `page`, once the marks are saved. @param {string} page */
async function leaveFor(page) {
  if (hasTypedSinceAsking()) return;
  if (!latest.isGone) await saveMarks();
  await goTo(page, place?.pages.includes(page) ? place : null);
}

/** @param {number} direction */
async function step(direction) {
  const next = queue[queue.findIndex((it) => it.page === ownPage) + direction];
  if (!next) return tell(`This is the ${direction > 0 ? "last" : "first"} one.`);
  tell("");
  await leaveFor(next.page);
}

/** If this submission is done, goes to the next in the queue that is not. */
async function leadOn() {
  const at = queue.findIndex((it) => it.page === ownPage);
  if (!place || !(latest.progress || isDone(queue[at], place.queue))) return;
  const rest = [...queue.slice(at + 1), ...queue.slice(0, at)];
  const next = place.queue === "filter" ? queue[at + 1] : rest.find((it) => !isDone(it, place.queue));
  if (next) return leaveFor(next.page);
  if (!latest.progress) statusLine.append(" That was the last of this queue; q leads to the others.");
}

async function showPanel() {
  const [kept] = await Promise.all([readDrafts(), fetchLatest(insist)]);
  for (const draft of kept) if (draft.page === ownPage) drafts.set(draft.id, draft);
  shown = latest;
  const showSource = () => document.querySelector("section.sources")?.scrollIntoView();
  const showUndone = (page) => (page && page !== ownPage ? leaveFor(page) : look(true));
  const keys = make(
    "p.row",
    {},
    button("p", "Previous", () => inTurn(() => step(-1))),
    button("n", "Next", () => inTurn(() => step(1))),
    button("u", "Undo", () => inTurn(() => saveMarks().then(() => undo(showUndone)))),
    button("v", "Source", showSource),
    button("q", "Queues", () => inTurn(() => leaveFor("index.html"))),
    button("F", "Finish", () => finish(saveMarks)),
  );
  const help = "e edits a choice, and Enter saves it. Enter after the last mark leads on. Escape leaves a field. Click a line to pin the next rubric item to it.";
  const rubric = make("section", {}, make("h3", {}, "Rubric"), areas.rubric, rubricControls(), rubricNote);
  const work = place?.queue === "marks" ? [marksSection(), rubric, areas.items] : [areas.items, marksSection(), rubric];
  const top = make("div.top", {}, areas.queue, areas.score, troubleLine, areas.news, statusLine);
  const rest = make("div.work", {}, strayDrafts, ...work, areas.unmarked, areas.made, otherDecision(), keys, make("p.note", {}, help));
  document.body.prepend(make("aside.review", { ariaLabel: "Decide and mark" }, top, rest));
  draw();
  showScores();
  tellWhatCameAlong();
  if (["marks", "low"].includes(place?.queue) && !location.hash) showSource();
  watch();
}

/** Looks for news beside the TA's actions, so that it holds none of them up. */
async function watch() {
  for (let lastLook = Date.now(); ; await pause(FOLLOW_MS / 2)) {
    if (document.hidden || Date.now() - lastLook < (latest.progress ? FOLLOW_MS : WATCH_MS)) continue;
    await look(false);
    lastLook = Date.now();
  }
}

inTurn(showPanel);

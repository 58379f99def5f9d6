
// The panel beside a submission, and the way through a queue.

/** How often the page looks for news: while a program runs, and otherwise. */
const [FOLLOW_MS, WATCH_MS] = [400, 3000];

const ownPage = decodeURIComponent(location.pathname.slice(root.length));
/** What the server says of this submission. */
let panel = null;
/** The queue that this tab is going through, if this submission is in it. @type {?Place} */
let place = null;
/** @type {Submission[]} */
let queue = [];
const areas = { queue: make("section"), score: make("p.score"), items: make("div"), made: make("section"), rubric: make("div") };
/** What each area was last drawn from, so that nothing is drawn anew under the TA's fingers. */
const drawn = new Map();

/** @param {string} name @param {unknown} data @param {() => (Node|string|false)[]} draw */
function drawIfChanged(name, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(name) !== text) areas[name].replaceChildren(...draw().filter(Boolean));
  drawn.set(name, text);
}

/** Shows the page itself anew. Replays stay as they are, as their script has set them up. */
async function refreshPage() {
  const html = await (await fetch(location.pathname)).text();
  const [old, fresh] = [document, new DOMParser().parseFromString(html, "text/html")].map((it) => it.querySelector("main"));
  const [kept, replaced] = [old, fresh].map((it) => [...it.children].filter((part) => part.matches("nav") || part.querySelector(".replay")));
  if (kept.length === replaced.length) replaced.forEach((part, index) => part.replaceWith(kept[index]));
  const top = scrollY;
  old.replaceChildren(...fresh.children);
  scrollTo({ top });
  showPickedLine(false);
}

async function refresh() {
  const before = panel;
  const [now, { submissions, place: saved }] = await Promise.all([ask(ownPage), ask("class")]);
  panel = now;
  place = [JSON.parse(sessionStorage.place ?? "null") ?? saved].find((it) => it?.pages.includes(ownPage)) ?? null;
  const byPage = new Map(submissions.map((it) => [it.page, it]));
  queue = place ? place.pages.map((it) => byPage.get(it)).filter(Boolean) : submissions;
  if (before?.progress && !panel.progress && unsavedFields().length === 0) {
    sessionStorage.message = `Graded again. The score is ${panel.score ?? "not given"}.`;
    return location.reload();
  }
  if (panel.problem || before?.problem) tell(panel.problem ?? "", Boolean(panel.problem));

  const position = queue.findIndex((it) => it.page === ownPage) + 1;
  const title = [QUEUES[place?.queue] ?? "The whole class", place?.share, `number ${position}`].filter(Boolean).join(" · ");
  areas.queue.replaceChildren(make("h2", {}, title), progressOf(queue, place?.queue ?? "filter"));
  areas.score.textContent = panel.progress ? `Running the program: ${panel.progress}` : `Score: ${panel.score ?? "none"} / ${panel.max_score}`;
  // The queue's own kind of item comes first, and so gets the keys. A mark is better typed than waived.
  const rank = (item) => (item.label === "unmarked" ? 2 : Number((item.label === "low-score") !== (place?.queue === "low")));
  const items = panel.progress ? [] : panel.items.toSorted((one, other) => rank(one) - rank(other));
  drawIfChanged("items", [items, panel.version, panel.score], () =>
    items.map((item, index) =>
      item.label === "unmarked"
        ? make("details", {}, make("summary", {}, "Without a mark"), itemSection(item, false))
        : itemSection(item, index === 0),
    ),
  );
  drawIfChanged("made", [panel.decisions, panel.version], () => [...madeDecisions(), otherDecision()]);
  drawIfChanged("rubric", [panel.rubric, panel.decisions], rubricRows);
  updateMarks();
  if (before && !panel.progress && JSON.stringify(before) !== JSON.stringify(panel)) await refreshPage();
}

/** Goes to `page`, once all that was typed is saved. The line of status goes along. @param {string} page */
async function leaveFor(page) {
  await saveMarks();
  sessionStorage.message = statusLine.classList.contains("bad") ? "" : statusLine.textContent;
  if (place?.pages.includes(page)) await goTo({ ...place, page });
  location.assign(urlOf(page));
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
  await refresh();
  const at = queue.findIndex((it) => it.page === ownPage);
  if (!place || !(panel.progress || isDone(queue[at], place.queue))) return;
  const rest = [...queue.slice(at + 1), ...queue.slice(0, at)];
  const next = place.queue === "filter" ? queue[at + 1] : rest.find((it) => !isDone(it, place.queue));
  if (next) return leaveFor(next.page);
  if (!panel.progress) tell(`${statusLine.textContent} That was the last of this queue; q leads to the others.`);
}

async function showPanel() {
  await refresh();
  const showSource = () => document.querySelector("section.sources")?.scrollIntoView();
  const keys = make(
    "p.row",
    {},
    button("p", "Previous", () => inTurn(() => step(-1))),
    button("n", "Next", () => inTurn(() => step(1))),
    button("u", "Undo", () => inTurn(undo)),
    button("v", "Source", showSource),
    button("q", "Queues", () => inTurn(() => leaveFor("index.html"))),
    button("F", "Finish", () => inTurn(() => saveMarks().then(finish))),
  );
  const help = "e edits a choice, and Enter saves it. Enter after the last mark leads on. Escape leaves a field. Click a line to pin the next rubric item to it.";
  const rubric = make("section", {}, make("h3", {}, "Rubric"), areas.rubric, rubricControls());
  const work = place?.queue === "marks" ? [marksSection(), rubric, areas.items] : [areas.items, marksSection(), rubric];
  const top = make("div.top", {}, areas.queue, areas.score, statusLine);
  document.body.prepend(make("aside.review", { ariaLabel: "Decide and mark" }, top, ...work, areas.made, keys, make("p.note", {}, help)));
  if (!panel.problem) tell(sessionStorage.message ?? "");
  delete sessionStorage.message;
  if (["marks", "low"].includes(place?.queue) && !location.hash) showSource();
  watch();
}

function watch() {
  let lastLook = Date.now();
  setInterval(() => {
    if (document.hidden || Date.now() - lastLook < (panel.progress ? FOLLOW_MS : WATCH_MS)) return;
    lastLook = Infinity;
    inTurn(refresh).then(() => (lastLook = Date.now()));
  }, FOLLOW_MS / 2);
}

inTurn(showPanel);

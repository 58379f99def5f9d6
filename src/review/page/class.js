
// The top of the class page: the queues, and finishing.

/** @param {string} label @param {number} value @returns {HTMLInputElement} */
const numberField = (label, value) => make("input", { type: "number", min: 1, max: 99, value, ariaLabel: label });

async function showQueues() {
  /** @type {[{submissions: Submission[], place: ?Place, problem: ?string}, Draft[]]} */
  const [{ submissions, place, problem }, kept] = await Promise.all([insist("class"), readDrafts()]);
  const byUrl = new Map(submissions.map((it) => [new URL(urlOf(it.page), location).pathname, it]));
  const [part, parts] = [numberField("Your part", place?.part ?? 1), numberField("The number of parts", place?.parts ?? 1)];
  const names = [...new Set(submissions.map((it) => it.key[1]))].sort();
  const options = names.map((value) => make("option", { value, selected: names.length > 1 && value === place?.assignment }, value));
  const assignment = make("select", { name: "assignment" }, make("option", { value: "" }, "All"), ...options);
  if (names.length > 1) assignment.dataset.key = "a";

  /** @param {string} queue @returns {[Place, Submission[]]} What the fields choose of it. */
  function chosen(queue) {
    const whole = (field) => Math.max(1, Math.trunc(field.value));
    const choice = { queue, assignment: assignment.value, part: whole(part), parts: whole(parts) };
    if (queue !== "filter") return [choice, shareOf(submissions, choice)];
    const links = document.querySelectorAll("#submissions tbody tr:not([hidden]) a[href]");
    return [choice, partOf([...new Set([...links].map((it) => byUrl.get(it.pathname)))].filter(Boolean), choice)];
  }

  /** @param {Place} place @param {Submission[]} share @returns {Submission|undefined} */
  const firstOpen = ({ queue }, share) => (queue !== "filter" && share.find((it) => !isDone(it, queue))) || share[0];

  /** @param {Place} place @param {Submission[]} share @param {Submission} [first] */
  const start = (place, share, first = firstOpen(place, share)) => first && inTurn(() => goTo(first.page, withShare(place, share)));

  const list = make("ul.queues");
  function update() {
    const rows = Object.entries(QUEUES).map(([queue, title], index) => {
      const [[, share], begin] = [chosen(queue), button(`${index + 1}`, title, () => start(...chosen(queue)))];
      begin.disabled = share.length === 0;
      return make("li", {}, begin, share.length ? progressOf(share, queue) : make("span.quiet", {}, "none"));
    });
    list.replaceChildren(...rows);
  }
  update();
  addEventListener("input", update);

  const share = place ? shareOf(submissions, place) : [];
  const last = place && (share.find((it) => it.page === place.page) ?? firstOpen(place, share));
  const actions = [
    last && button("c", `Go on at ${last.key[0]}: ${placeName(place)}`, () => start(place, share, last)),
    button("u", "Undo", () => inTurn(() => undo((page) => goTo(page ?? "index.html", null)))),
    button("F", "Finish", () => finish()),
  ];
  document.querySelector("main > header").after(
    make(
      "section.review.card",
      { id: "queues" },
      make("h2", {}, "Decide and mark"),
      names.length > 1 && make("label.row", {}, make("span", {}, make("kbd", {}, "a"), "Assignment"), assignment),
      list,
      make("p.row", {}, "With several TAs, take part", part, "of", parts),
      make("p.row", {}, ...actions),
      troubleLine,
      statusLine,
      ...draftRows(kept),
    ),
  );
  document.querySelector("#submissions .filters")?.append(button("", "Go through these", () => start(...chosen("filter"))));
  for (const warning of document.querySelectorAll("[data-warning]")) warning.append(" ", putAwayButton(warning.dataset.warning));
  troubleLine.textContent = problem ?? "";
  tellWhatCameAlong();
}

inTurn(showQueues);


// The top of the class page: the queues, and finishing.

/** @param {string} label @param {number} most @returns {HTMLInputElement} */
const numberField = (label, most) => make("input", { type: "number", min: 1, max: most, value: 1, ariaLabel: label });

async function showQueues() {
  /** @type {{submissions: Submission[], place: ?Place, problem: ?string}} */
  const { submissions, place, problem } = await ask("class");
  const byUrl = new Map(submissions.map((it) => [urlOf(it.page), it]));
  const [part, parts] = [numberField("Your part", 99), numberField("The number of parts", 99)];

  /** @param {string} queue @returns {Submission[]} The TA's part of it. */
  function shareOf(queue) {
    const links = document.querySelectorAll("#submissions tbody tr:not([hidden]) a[href]");
    const filtered = () => [...new Set([...links].map((it) => byUrl.get(it.pathname)))].filter(Boolean);
    const all = queue === "filter" ? filtered() : submissions.filter((it) => it[queue] !== null);
    const edge = (number) => Math.round((all.length * number) / Math.max(1, parts.value));
    return all.slice(edge(Math.max(1, part.value) - 1), edge(Math.max(1, part.value)));
  }

  /** @param {string} queue */
  async function start(queue) {
    const share = shareOf(queue);
    const first = (queue !== "filter" && share.find((it) => !isDone(it, queue))) || share[0];
    const name = parts.value > 1 ? `part ${part.value} of ${parts.value}` : "";
    if (first) await goTo({ queue, pages: share.map((it) => it.page), share: name, page: first.page });
  }

  const list = make("ul.queues");
  function update() {
    const rows = Object.entries(QUEUES).map(([queue, title], index) => {
      const [share, begin] = [shareOf(queue), button(`${index + 1}`, title, () => inTurn(() => start(queue)))];
      begin.disabled = share.length === 0;
      return make("li", {}, begin, share.length ? progressOf(share, queue) : make("span.quiet", {}, "none"));
    });
    list.replaceChildren(...rows);
  }
  update();
  addEventListener("input", update);

  const last = submissions.find((it) => it.page === place?.page);
  const where = last && `Go on at ${last.key[0]}: ${[QUEUES[place.queue], place.share].filter(Boolean).join(", ")}`;
  const actions = [last && button("c", where, () => inTurn(() => goTo(place))), button("F", "Finish", () => inTurn(finish))];
  document.querySelector("main > header").after(
    make(
      "section.review.card",
      { id: "queues" },
      make("h2", {}, "Decide and mark"),
      list,
      make("p.row", {}, "With several TAs, take part", part, "of", parts),
      make("p.row", {}, ...actions),
      statusLine,
    ),
  );
  const withQueue = button("", "Go through these", () => inTurn(() => start("filter")));
  document.querySelector("#submissions .filters")?.append(withQueue);
  for (const warning of document.querySelectorAll("[data-warning]")) warning.append(" ", putAwayButton(warning.dataset.warning));
  tell(problem ?? sessionStorage.message ?? "", Boolean(problem));
  delete sessionStorage.message;
}

inTurn(showQueues);

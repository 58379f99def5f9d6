
// Finishing: the files to upload, and what is still open.

/** @param {string} warning @returns {HTMLElement} */
function putAwayButton(warning) {
  const note = make("span.status");
  const putAway = async () => {
    await act("putting a warning away", { put_away: warning });
    element.replaceChildren(make("span.quiet", {}, " Put away."));
  };
  const element = make("span", {}, button("", "Put away", () => inTurn(putAway, note)), note);
  return element;
}

/** @param {string} title @param {HTMLElement[]} rows @returns {HTMLElement[]} Nothing, if there are no rows. */
const titled = (title, rows) => (rows.length > 0 ? [make("h3", {}, title), ...rows] : []);

/** @param {{file: string, instruction: string, assignments: string[]}[]} uploads @returns {HTMLElement[]} */
function uploadLists(uploads) {
  const step = (it) => make("li", {}, `${it.instruction} `, make("a", { href: urlOf(it.file), download: it.file }, "Download"));
  const groups = Map.groupBy(uploads, (it) => it.assignments.join(", "));
  return [...groups].flatMap(([names, own]) => titled(names ? `For ${names}` : "For all", [make("ol.steps", {}, ...own.map(step))]));
}

/** Brings the folder's files up to date, and says what to do with them. @param {() => Promise<void>} [first] */
function finish(first) {
  const line = make("p.status", { role: "status" }, "Writing the gradebook, the feedback and the pages…");
  const body = make("div", {}, line);
  showDialog("Finish", body);
  return inTurn(async () => {
    await first?.();
    const [{ submissions }, kept] = await Promise.all([insist("class"), readDrafts()]);
    const { uploads, left_out, undecided, warnings, failed } = await ask("finish", null, Infinity);
    const pages = new Map(submissions.map((it) => [`${it.key[0]} (${it.key[1]})`, it.page]));
    const names = (who) => who.flatMap((it) => [", ", pages.has(it) ? link(pages.get(it), it) : it]).slice(1);
    const upToDate = `Every file was brought up to date at ${new Date().toLocaleTimeString()}. After any later change, finish again.`;
    say(line, [failed.length > 0 ? "Some files are not up to date." : upToDate], failed.length > 0);
    body.append(
      ...failed.map((it) => make("p.status.bad", {}, it)),
      ...uploadLists(uploads),
      ...titled("Still left out", left_out.map((it) => make("p", {}, make("b", {}, `${it.why} (${it.who.length}): `), ...names(it.who)))),
      ...titled("Still undecided, with the score as it stands", undecided.map((it) => make("p", {}, link(it.page, it.who), `: ${it.what}`))),
      ...draftRows(kept),
      ...titled("Warnings", warnings.map((it) => make("p", {}, `${it} `, putAwayButton(it)))),
    );
    if (left_out.length + undecided.length === 0) body.append(make("h3", {}, "Nobody is left out, and nothing is undecided"));
  }, line);
}

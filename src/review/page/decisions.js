
// The open items with their choices, any other decision, decisions for a group, and taking one back.

/** @typedef {{purpose: string, changes: Object<string, unknown>[], reason: string}} Choice */
/** @typedef {{score?: ?number, needs_run?: boolean, refused?: string}} Preview */

/** The keys of the first item's choices. */
const CHOICE_KEYS = "asdg";

/** Each key of an entry, with its words and a value to start from. */
const CHANGES = {
  points: ["Add points; a negative number takes some", 5],
  percent: ["Change the score by a percentage", -10],
  score: ["Set the final score", 0],
  accept_fix: ["Grade the fix, for a fee in percent", 15],
  extra_days: ["Give an extension, in days", 1],
  waive: ["Count a rule as kept", "file-name"],
  confirm: ["Count a rule as broken", "file-name"],
  cpu_ms: ["Give each case this CPU time, in ms", 30000],
  attempt: ["Let this attempt count", 1],
  carry_over: ["Keep earlier decisions and marks", true],
  file: ["Grade this file of the student's", ""],
  source: ["Grade your corrected copy, by its path in the result folder", ""],
  settle: ["Settle a flag or a rule", "copy"],
};
const UNITS = { points: "points", percent: "%", score: "points", accept_fix: "% fee", cpu_ms: "ms" };

/** @param {{key: string[], version: string}} submission @param {Choice} choice */
const proposal = ({ key, version }, { changes, reason }) => ({ key, version, changes, reason });

/** @param {Preview} preview @returns {string} */
function previewText(preview) {
  if (preview.refused) return preview.refused;
  return preview.needs_run ? "→ runs the program" : `→ ${preview.score ?? "no score"}`;
}

/**
 * Saves `choice` for all `submissions`, and remembers how to take that back.
 * @param {{key: string[], version: string}[]} submissions
 * @param {Choice} choice
 */
async function decide(submissions, choice) {
  await saveMarks();
  const withdrawals = await ask("decide", submissions.map((it) => proposal(it, choice))).catch(showConflict);
  const who = submissions.length > 1 ? `${submissions.length} submissions` : submissions[0].key[0];
  const made = JSON.parse(sessionStorage.made ?? "[]").slice(-50);
  sessionStorage.made = JSON.stringify([...made, { withdrawals, page: ownPage, words: `${choice.purpose}, for ${who}` }]);
  await refresh();
  const outcome = panel.progress ? "" : ` The score of ${panel.key[0]} is ${panel.score ?? "not given"}.`;
  tell(`Saved: ${choice.purpose}, for ${who}.${outcome}`);
}

/** After a conflict, shows what is there now. @param {Error & {status: number}} error */
async function showConflict(error) {
  if (error.status === 409) await refresh();
  throw error;
}

/** Takes back the last decision that was made in this tab, and goes to its page. */
async function undo() {
  const made = JSON.parse(sessionStorage.made ?? "[]");
  const last = made.pop();
  if (!last) return tell("No decision of this tab is left to undo.");
  await saveMarks();
  await ask("withdraw", last.withdrawals).catch((error) => {
    if (error.status === 409) sessionStorage.made = JSON.stringify(made);
    return showConflict(error);
  });
  sessionStorage.made = JSON.stringify(made);
  tell(`Undone: ${last.words}.`);
  await (last.page === ownPage ? refresh() : leaveFor(last.page));
}

/** @param {number[]} places Among this submission's decisions. */
async function withdraw(places) {
  await ask("withdraw", [{ key: panel.key, version: panel.version, places }]).catch(showConflict);
  await refresh();
  tell(`Taken back. The score is ${panel.score ?? "not given"}.`);
}

/**
 * The controls of one decision: its button, the score that it would give, its `fields` and its reason.
 * @param {string} key
 * @param {() => Choice} read What the fields say.
 * @param {(Node|string)[]} fields
 * @param {string} [label] That of the item which it settles.
 * @returns {HTMLElement}
 */
function decisionForm(key, read, fields, label) {
  const reason = make("input", { value: read().reason, ariaLabel: "Reason", placeholder: "The reason, which the student reads" });
  const [choice, score] = [() => ({ ...read(), reason: reason.value }), make("output")];
  const seen = panel.version;
  const submit = () =>
    inTurn(async () => {
      // A key that is pressed twice must not decide the next item unseen.
      if (seen !== panel.version) return;
      await decide([panel], choice());
      if (label) await leadOn();
    });
  let asked = 0;
  async function preview() {
    const [turn, proposals] = [++asked, [proposal(panel, { ...read(), reason: "?" })]];
    const [answer] = await ask("preview", proposals).catch((error) => [{ refused: error.message }]);
    if (turn === asked) score.textContent = previewText(answer).replace(/^.*adjustments\.toml, line \d+: /, "");
  }
  const others = button(key.toUpperCase(), "For a group…", () => inTurn(() => chooseGroup(choice(), label)));
  const form = make(
    "div.choice",
    { oninput: (event) => event.target !== reason && preview(), onkeydown: (event) => event.key === "Enter" && event.target.matches("input") && submit() },
    make("p.row", {}, button(key, read().purpose, submit), score),
    make("p.row", {}, ...fields, reason, others),
  );
  if (label) preview();
  return form;
}

/** @param {{label: string, title: string, evidence: string, choices: Choice[]}} item @param {boolean} hasKeys */
function itemSection(item, hasKeys) {
  const forms = item.choices.map((choice, index) => {
    const [[name, value]] = Object.entries(choice.changes[0]);
    const amount = name in UNITS && make("input", { type: "number", step: "any", value, ariaLabel: UNITS[name] });
    const read = () => (amount ? { ...choice, changes: [{ [name]: amount.valueAsNumber }, ...choice.changes.slice(1)] } : choice);
    const form = decisionForm((hasKeys && CHOICE_KEYS[index]) || "", read, amount ? [amount, UNITS[name]] : [], item.label);
    // `e` goes to the number or the reason of the first choice that a student would read.
    if (hasKeys && index === Math.min(1, item.choices.length - 1)) form.querySelector("input").dataset.key = "e";
    return form;
  });
  return make("section.item", {}, make("h3", {}, item.title), make("p.evidence", {}, item.evidence), ...forms);
}

function otherDecision() {
  const options = Object.entries(CHANGES).map(([value, [words]]) => make("option", { value }, words));
  const value = make("input", { ariaLabel: "Value", value: CHANGES.points[1] });
  const kind = make("select", { ariaLabel: "Kind of decision", oninput: () => (value.value = CHANGES[kind.value][1]) }, ...options);
  kind.dataset.key = "o";
  const typed = () => {
    const [type, text] = [typeof CHANGES[kind.value][1], value.value.trim()];
    const number = text === "" ? NaN : Number(text.replace(",", "."));
    if (type === "boolean" && ["true", "false"].includes(text)) return text === "true";
    return type === "number" && Number.isFinite(number) ? number : value.value;
  };
  const read = () => ({ purpose: `${kind.value} = ${value.value}`, changes: [{ [kind.value]: typed() }], reason: "" });
  const form = decisionForm("", read, [kind, value]);
  form.querySelector("button").textContent = "Save";
  form.append(form.firstChild);
  const summary = make("summary", {}, make("kbd", {}, "o"), "Another decision");
  return make("details", { ontoggle: (event) => event.target.open && form.dispatchEvent(new Event("input")) }, summary, form);
}

/** The decisions that stand, other than the rubric's. @returns {HTMLElement[]} */
function madeDecisions() {
  const rows = panel.decisions.map((it, place) => {
    const words = `${it.change}: ${it.reason}${it.applies ? "" : " (for another attempt)"}`;
    const takeBack = button("", "Take back", () => inTurn(() => withdraw([place])));
    return !(it.rubric && it.applies) && make("p.row.made", {}, make("span", {}, words), takeBack);
  });
  return rows.filter(Boolean);
}

/**
 * Shows whom `choice` could go to, with each one's score before and after.
 * @param {Choice} choice
 * @param {string} [label] That of the item which it settles.
 */
async function chooseGroup(choice, label) {
  const { submissions } = await ask("class");
  const own = submissions.find((it) => it.page === ownPage);
  const isAlike = (it) => (label === "low-score" ? it.low === false : it.open.includes(label));
  const alike = submissions.filter((it) => it.key[1] === own.key[1] && isAlike(it));
  const groups = [
    ["Both sides of this copy", label === "copy" ? alike.filter((it) => it === own || own.twins.includes(it.key[0])) : []],
    ["All near misses of one edit", label === "near-miss" && own.edits === 1 ? alike.filter((it) => it.edits === 1) : []],
    [`All with an open ${label}`, alike],
    ["Everyone in your queue", label ? [] : submissions.filter((it) => place?.pages.includes(it.page))],
    [`Everyone in ${own.key[1]}`, label ? [] : submissions.filter((it) => it.key[1] === own.key[1])],
  ].filter(([, members]) => members.length > 0);
  const options = groups.map(([name, members], value) => make("option", { value }, `${name} (${members.length})`));
  const [which, list] = [make("select", { ariaLabel: "Group", onchange: () => inTurn(show) }, ...options), make("ul.members")];
  const save = button("", "Save for those ticked", () => {
    const members = [...list.querySelectorAll(":checked")].map((it) => it.member);
    dialog.close();
    if (members.length > 0) inTurn(() => decide(members, choice).then(() => label && leadOn()));
  });
  async function show() {
    const members = groups[which.value][1];
    const previews = await ask("preview", members.map((it) => proposal(it, choice)));
    const row = (member, index) => {
      const box = make("input", { type: "checkbox", checked: !previews[index].refused, member });
      return make("li", {}, make("label", {}, box, ` ${member.key[0]}: ${member.score ?? "no score"} ${previewText(previews[index])}`));
    };
    list.replaceChildren(...members.map(row));
  }
  await show();
  const dialog = showDialog(choice.purpose, make("p", {}, `Reason: ${choice.reason}`), which, list, save);
  save.focus();
}


// The open items with their choices, any other decision, decisions for a group, and taking one back.

/** @typedef {{purpose: string, changes: Object<string, unknown>[], reason: string}} Choice */
/** @typedef {{score?: ?number, needs_run?: boolean, refused?: string}} Preview */
/** @typedef {{key: string[], attempt: number, version: string}} Work */

/** The keys of the first item's choices. */
const CHOICE_KEYS = "asdg";

/** Each key of an entry, with its words and the type of its value. */
const CHANGES = {
  points: ["Add points; a negative number takes some", Number],
  percent: ["Change the score by a percentage", Number],
  score: ["Set the final score", Number],
  accept_fix: ["Grade the fix, for a fee in percent", Number],
  extra_days: ["Give an extension, in days", Number],
  waive: ["Count a rule as kept, by its name", String],
  confirm: ["Count a rule as broken, by its name", String],
  cpu_ms: ["Give each case this CPU time, in ms", Number],
  attempt: ["Let this attempt count", Number],
  carry_over: ["Keep earlier decisions and marks", Boolean],
  file: ["Grade this file of the student's", String],
  source: ["Grade your corrected copy, by its path in the result folder", String],
  settle: ["Settle a flag or a rule, by its name", String],
  drop: ["Drop this submission from the class", Boolean],
};
const UNITS = { points: "points", percent: "%", score: "points", accept_fix: "% fee", cpu_ms: "ms" };

/** @param {Work} submission @returns {Work} */
const workOf = ({ key, attempt, version }) => ({ key, attempt, version });

/** @param {Work} submission @param {Choice} choice */
const proposal = (submission, { changes, reason }) => ({ ...workOf(submission), changes, reason });

/** @param {Choice} choice @returns {[string, unknown]} The key and the value of its first entry. */
const firstChange = (choice) => Object.entries(choice.changes[0])[0];

/** @param {Preview} preview @returns {string} */
function previewText(preview) {
  if (preview.refused) return preview.refused;
  return preview.needs_run ? "→ runs the program" : `→ ${preview.score ?? "no score"}`;
}

let lastRun = Promise.resolve();

/** @param {Work[]} submissions @param {Choice} choice @returns {Promise<Preview[]>} */
function preview(submissions, choice) {
  const [name, value] = firstChange(choice);
  const refused = (words) => submissions.map(() => ({ refused: words }));
  if (value === "" || Number.isNaN(value)) return Promise.resolve(refused(value === "" ? "Type a value." : "Type a number."));
  const send = () =>
    ask("preview", submissions.map((it) => proposal(it, choice)), 24 * ANSWER_MS).catch((error) => refused(error.status ? error.message : "→ ?"));
  // A file is run for its score. One at a time, since a browser has only six connections for all its requests.
  return name === "file" ? (lastRun = lastRun.then(send)) : send();
}

/** @param {Work[]} submissions @param {Choice} choice */
async function decide(submissions, choice) {
  if (Number.isNaN(firstChange(choice)[1])) throw new Error("Type a number.");
  const who = submissions.length > 1 ? `${submissions.length} submissions` : submissions[0].key[0];
  await save(`${choice.purpose}, for ${who}`, { decide: submissions.map((it) => proposal(it, choice)) });
}

/** @param {number[]} places Among this submission's entries. @param {string} what */
const withdraw = (places, what) => save(`taking back ${what}, for ${shown.key[0]}`, { withdraw: { ...workOf(shown), places } });

/**
 * The field for the number of `choice`, if it has one.
 * @param {string} name
 * @param {Choice} choice
 * @returns {{own: Field[], row: (Node|string)[], read: () => Choice}}
 */
function amountOf(name, choice) {
  const [key, value] = firstChange(choice);
  if (!(key in UNITS)) return { own: [], row: [], read: () => choice };
  const amount = new Field(`${name}: ${UNITS[key]}`, make("input", { type: "number", step: "any", ariaLabel: UNITS[key] }), value);
  const read = () => ({ ...choice, changes: [{ [key]: amount.input.valueAsNumber }, ...choice.changes.slice(1)] });
  return { own: [amount], row: [amount.input, UNITS[key]], read };
}

/**
 * The controls of one decision: its button, the score that it would give, its fields and its reason.
 * @param {string} key
 * @param {string} name
 * @param {{own: Field[], row: (Node|string)[], read: () => Choice}} controls Its fields, and what they say.
 * @param {string} [label] That of the item which it settles.
 * @returns {HTMLElement}
 */
function decisionForm(key, name, { own, row, read }, label) {
  const properties = { rows: 2, ariaLabel: "Reason", placeholder: "The reason, which the student reads" };
  const reason = new Field(`${name}: reason`, make("textarea", properties), read().reason);
  const [all, score, note] = [[...own, reason], make("output"), make("p.status", { role: "alert" })];
  const choice = () => ({ ...read(), reason: reason.input.value });
  async function take(pressed) {
    if (!form.isConnected) throw new Error(`Not saved, since its item is no longer open: ${pressed.purpose}.`);
    await decide([shown], pressed);
  }
  const main = button(key, label ? read().purpose : "Save", () => submit(all, note, take.bind(null, choice()), label && leadOn));
  const others = button(key.toUpperCase(), "For a group…", () => chooseGroup(name, choice(), all, label));
  let asked = 0;
  async function showScore() {
    const turn = ++asked;
    score.textContent = isOutdated() || form.closest("details:not([open])") ? "" : "→ …";
    if (!score.textContent) return;
    const [answer] = await preview([shown], { ...read(), reason: "" });
    if (turn === asked) score.textContent = previewText(answer);
  }
  const edited = (event) => {
    say(note, []);
    if (event.target !== reason.input) showScore();
  };
  const head = make("p.row", {}, main, score, !label && others);
  const body = make("p.row", {}, ...row, label && others, reason.input);
  const form = make("div.choice", { showScore, oninput: edited, onchange: edited, onkeydown: enterPresses(main) });
  form.append(...(label ? [head, body] : [body, head]), ...all.map((it) => it.note), note);
  holdUntilSeen(main);
  return form;
}

/** Asks anew for the score of each choice. */
const showScores = () => document.querySelectorAll(".choice").forEach((it) => it.showScore());

/** @param {string} key @param {string} title @param {HTMLElement} content @returns {HTMLElement} It is open if it holds a draft. */
function folded(key, title, content) {
  const open = [...fields].some((it) => it.draft && content.contains(it.input));
  const ontoggle = (event) => event.target.querySelectorAll(".choice").forEach((it) => it.showScore());
  return make("details", { open, ontoggle }, make("summary", {}, key && make("kbd", {}, key), title), content);
}

/** @param {{label: string, title: string, evidence: string, choices: Choice[]}} item @param {boolean} hasKeys */
function itemSection(item, hasKeys) {
  const forms = item.choices.map((choice, index) => {
    const name = `${choice.purpose} (${item.label})`;
    const form = decisionForm((hasKeys && CHOICE_KEYS[index]) || "", name, amountOf(name, choice), item.label);
    // `e` goes to the number or the reason of the first choice that a student would read.
    if (hasKeys && index === Math.min(1, item.choices.length - 1)) form.querySelector("input, textarea").dataset.key = "e";
    return form;
  });
  return make("section.item", {}, make("h3", {}, item.title), make("p.evidence", {}, item.evidence), ...forms);
}

function otherDecision() {
  const name = "Another decision";
  const options = Object.entries(CHANGES).map(([value, [words]]) => make("option", { value }, words));
  const kind = new Field(`${name}: kind`, make("select", { ariaLabel: "Kind of decision" }, ...options), "points");
  const value = new Field(`${name}: value`, make("input", { ariaLabel: "Value", placeholder: "Value" }), "");
  kind.input.dataset.key = "o";
  function read() {
    const [key, text] = [kind.input.value, value.input.value.trim()];
    const type = CHANGES[key][1];
    value.input.hidden = type === Boolean;
    const typed = type === Number ? Number(text.replace(",", ".") || NaN) : type === Boolean || text;
    return { purpose: `${key} = ${typed}`, changes: [{ [key]: typed }], reason: "" };
  }
  return folded("o", name, decisionForm("", name, { own: [kind, value], row: [kind.input, value.input], read }));
}

/** The decisions that stand, other than the rubric's. @returns {HTMLElement[]} */
function madeDecisions() {
  const standing = shown.decisions.filter((it) => !(it.rubric && it.applies));
  return standing.map(({ change, reason, applies, places }) => {
    const note = make("p.status", { role: "alert" });
    const takeBack = button("", "Take back", () => onSeenWork(note, () => takeBack.isConnected && withdraw(places, change)));
    const words = `${change}: ${reason}${applies ? "" : " (for another attempt)"}`;
    return make("div", {}, make("p.row.made", {}, make("span", {}, words), takeBack), note);
  });
}

/** Those whom a decision could go to as well. @param {string} [label] @returns {[string, Submission[]][]} */
function groupsFor(label) {
  const own = submissions.find((it) => it.page === ownPage);
  const classmates = submissions.filter((it) => it.key[1] === own.key[1]);
  const alike = classmates.filter((it) => (label === "low-score" ? it.low === false : it.open.includes(label)));
  return [
    ["Both sides of this copy", label === "copy" ? alike.filter((it) => it === own || own.twins.includes(it.key[0])) : []],
    ["All near misses of one edit", label === "near-miss" && own.edits === 1 ? alike.filter((it) => it.edits === 1) : []],
    [`All with an open ${label}`, alike],
    ["Everyone in your queue", label || !place ? [] : queue],
    [`Everyone in ${own.key[1]}`, label ? [] : classmates],
  ].filter(([, members]) => members.length > 0);
}

/**
 * Shows whom `choice` could go to, with each one's score before and after.
 * @param {string} name
 * @param {Choice} choice
 * @param {Field[]} source The fields that `choice` was read from.
 * @param {string} [label] That of the item which it settles.
 */
function chooseGroup(name, choice, source, label) {
  const groups = groupsFor(label);
  if (isOutdated() || groups.length === 0) return tell(LOOK_FIRST, true);
  const amount = amountOf(`${name}, for a group`, choice);
  const reason = new Field(`${name}, for a group: reason`, make("textarea", { rows: 2 }), choice.reason);
  const own = [...amount.own, reason];
  const read = () => ({ ...amount.read(), reason: reason.input.value, ...(!label && { purpose: firstChange(amount.read()).join(" = ") }) });
  const options = groups.map(([name, members], value) => make("option", { value }, `${name} (${members.length})`));
  const [which, list, note] = [make("select", { ariaLabel: "Group" }, ...options), make("ul.members"), make("p.status", { role: "alert" })];
  const unticked = new Set();
  let asked = 0;
  async function show() {
    const [turn, members] = [++asked, groups[which.value][1]];
    list.replaceChildren(make("li", {}, "…"));
    const previews = await preview(members, { ...read(), reason: "" });
    const row = (member, index) => {
      const onchange = () => (box.checked ? unticked.delete(member) : unticked.add(member));
      const box = make("input", { type: "checkbox", checked: !previews[index].refused && !unticked.has(member), member, onchange });
      return make("li", {}, make("label", {}, box, ` ${member.key[0]}: ${member.score ?? "no score"} ${previewText(previews[index])}`));
    };
    if (turn === asked) list.replaceChildren(...members.map(row));
  }
  const saveButton = button("", "Save for those ticked", () => {
    const members = [...list.querySelectorAll(":checked")].map((it) => it.member);
    if (members.length === 0) return say(note, ["Nobody is ticked."], true);
    const take = () => decide(members, read()).then(() => dialog.close());
    return submit([...own, ...source], note, take, label && leadOn);
  });
  const rows = [make("p.row", { oninput: show, onchange: (event) => event.isTrusted || show() }, which, ...amount.row), make("label.row", {}, "Reason", reason.input)];
  const dialog = showDialog(label ? choice.purpose : CHANGES[firstChange(choice)[0]][0], ...rows, ...own.map((it) => it.note), list, note, saveButton);
  dialog.addEventListener("close", showDrafts);
  saveButton.focus();
  show();
}

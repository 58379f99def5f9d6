
// What both pages of the review need: elements, keys, requests, and the line that tells what is saved.
// Text is only ever put into a page as text.

/** The address of the class page, which holds the secret. */
const root = `/${location.pathname.split("/")[1]}/`;

/**
 * A new element.
 * @param {string} name A tag, perhaps with classes: "p.note".
 * @param {object} properties
 * @param {...(Node|string|false|null|undefined)} children
 * @returns {HTMLElement}
 */
function make(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  for (const [property, value] of Object.entries(properties)) {
    if (property.startsWith("on")) element.addEventListener(property.slice(2), value);
    else element[property] = value;
  }
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

/**
 * A button that shows its key, and that this key presses.
 * @param {string} key Empty for none.
 * @param {Node|string} label
 * @param {() => unknown} action
 * @returns {HTMLElement}
 */
function button(key, label, action) {
  const element = make("button", { type: "button", onclick: action }, key && make("kbd", {}, key), label);
  if (key) element.dataset.key = key;
  return element;
}

/** @param {string} page A path in the result folder. @returns {string} */
const urlOf = (page) => root + page.split("/").map(encodeURIComponent).join("/");

const statusLine = make("p.status", { role: "status" });

/** @param {string} text @param {boolean} isTrouble */
function tell(text, isTrouble = false) {
  statusLine.textContent = text;
  statusLine.classList.toggle("bad", isTrouble);
}

/**
 * Asks the server. A refusal is thrown as an error with its `status`, which is 0 if nothing answered.
 * @param {string} path
 * @param {unknown} [body] With a body it is a POST.
 * @returns {Promise<any>}
 */
async function ask(path, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(urlOf(`api/${path}`), options).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok) return answer;
  const gone = "Nothing more can be saved: the server does not answer. If you have started `grader review` again, open its new address.";
  throw Object.assign(new Error(answer?.error ?? gone), answer, { status: response?.status ?? 0 });
}

let lastAction = Promise.resolve();

/**
 * Does `action` after all that was asked for before it, so that quick keys keep their order.
 * @param {() => Promise<unknown>} action
 * @returns {Promise<void>}
 */
function inTurn(action) {
  lastAction = lastAction.then(action).catch((error) => tell(error.message, true));
  return lastAction;
}

/**
 * Shows a dialog, which Escape closes.
 * @param {string} title
 * @param {...(Node|false)} content
 * @returns {HTMLDialogElement}
 */
function showDialog(title, ...content) {
  const close = button("", "Close", () => dialog.close());
  const dialog = make("dialog.review", { ariaLabel: title, onclose: () => dialog.remove() }, make("h2", {}, title), ...content, close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} warning @returns {HTMLElement} */
function putAwayButton(warning) {
  const element = button("", "Put away", () =>
    inTurn(async () => {
      await ask("put-away", warning);
      element.replaceWith(make("span.quiet", {}, " Put away."));
    }),
  );
  return element;
}

/** Brings the folder's files up to date, and says what to do with them. */
async function finish() {
  tell("Writing the gradebook, the feedback and the pages…");
  const { uploads, left_out, undecided, warnings } = await ask("finish", null);
  tell("Every file is up to date.");
  const upload = (it) => make("li", {}, `${it.instruction} `, make("a", { href: urlOf(it.file), download: it.file }, "Download"));
  showDialog(
    "Every file is up to date",
    make("ol.steps", {}, ...uploads.map(upload)),
    make("h3", {}, left_out.length ? "Still left out" : "Nobody is left out"),
    ...left_out.map((it) => make("p", {}, make("b", {}, `${it.why} (${it.who.length}): `), it.who.join(", "))),
    undecided > 0 && make("p", {}, `Items that are still undecided, where the score goes up as it stands: ${undecided}.`),
    warnings.length > 0 && make("h3", {}, "Warnings"),
    ...warnings.map((it) => make("p", {}, `${it} `, putAwayButton(it))),
  );
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const target = [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === event.key);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (target.matches("button")) return target.click();
  target.closest("details")?.setAttribute("open", "");
  target.focus();
  target.select?.();
});


// What both pages of the review need: elements and keys.
// Text is only ever put into a page as text.

/** The address of the class page, which holds the secret. */
const root = `/${location.pathname.split("/")[1]}/`;
/** This page's path in the result folder. */
const ownPage = decodeURIComponent(location.pathname.slice(root.length));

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
 * A button that shows its key, and that this key presses. Until its action has ended, a press does nothing.
 * @param {string} key Empty for none.
 * @param {Node|string} label
 * @param {() => unknown} action
 * @returns {HTMLElement}
 */
function button(key, label, action) {
  async function press(event) {
    // The second click of a double click may meet a button that was not there for the first.
    if (element.ariaBusy || event.detail > 1) return;
    element.ariaBusy = "true";
    await action();
    element.ariaBusy = null;
  }
  const element = make("button", { type: "button", onclick: press }, key && make("kbd", {}, key), label);
  if (key) element.dataset.key = key;
  return element;
}

const SEEN_AFTER_MS = 400;

/** A new button takes no press at first, so that one meant for what was there before does not land on it. @param {HTMLElement} element */
function holdUntilSeen(element) {
  element.disabled = true;
  setTimeout(() => (element.disabled = false), SEEN_AFTER_MS);
}

/** @param {string} page A path in the result folder. @returns {string} */
const urlOf = (page) => root + page.split("/").map(encodeURIComponent).join("/");

/** @param {string} page @param {string} text @returns {HTMLElement} */
const link = (page, text) => make("a", { href: urlOf(page) }, text);

const randomId = () => crypto.randomUUID().replaceAll("-", "");

/** @param {number} ms @returns {Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {HTMLElement} line @param {(Node|string|false)[]} content @param {boolean} isTrouble */
function say(line, content, isTrouble = false) {
  line.replaceChildren(...content.filter(Boolean));
  line.classList.toggle("bad", isTrouble);
}

/** What came of the TA's last action. */
const statusLine = make("p.status", { role: "status" });

/** @param {string} text @param {boolean} isTrouble */
const tell = (text, isTrouble = false) => say(statusLine, [text], isTrouble);

/**
 * Shows a dialog, which Escape closes. It takes the focus, so it opens at once when the TA asks for it, and is filled later.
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

/** @param {Element} element */
const isField = (element) => element.matches("input, textarea, select");

/** Letters that follow each other within this time are one stretch of typing. */
const TYPING_MS = 1000;
let lastLetterAt = -Infinity;

addEventListener("pointerdown", () => (lastLetterAt = -Infinity));
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A dialog that has just been closed keeps the focus until the next frame.
  const isInField = isField(event.target) && !event.target.closest("dialog:not([open])");
  // If a field goes away in the middle of a sentence, the rest of the sentence is still no command.
  const isTyping = isInField || event.timeStamp - lastLetterAt < TYPING_MS;
  if (["Enter", "Escape", "Tab"].includes(event.key)) lastLetterAt = -Infinity;
  else if (isTyping) lastLetterAt = event.timeStamp;
  if (document.querySelector("dialog[open]")) return;
  if (isTyping) return event.key === "Escape" && event.target.blur();

  const target = [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === event.key);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (target.matches("button")) return target.click();
  target.closest("details")?.setAttribute("open", "");
  target.focus();
  // A number is typed anew, and a text is continued.
  if (target.matches("textarea")) target.setSelectionRange(target.value.length, target.value.length);
  else target.select?.();
});

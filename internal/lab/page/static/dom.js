// Building the page. Text only ever enters it as text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | (() => unknown)>} properties
 * @param {...(Node | string)} children
 */
export function el(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * Lays out a study's text. An empty line starts a paragraph, "# " a heading and "- " a list item.
 * @param {string} text
 */
export function prose(text) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  /** @type {HTMLElement | null} The paragraph or list item that a plain line continues. */
  let open = null;
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    if (line === "") {
      open = null;
    } else if (line.startsWith("# ")) {
      open = null;
      blocks.push(el("h2", {}, line.slice(2)));
    } else if (line.startsWith("- ")) {
      if (blocks.at(-1)?.tagName !== "UL") blocks.push(el("ul"));
      open = el("li", {}, line.slice(2));
      blocks.at(-1)?.append(open);
    } else if (open) {
      open.append(` ${line}`);
    } else {
      open = el("p", { dir: "auto" }, line);
      blocks.push(open);
    }
  }
  return blocks;
}

/**
 * Replaces all that is on the screen.
 * @param {string} name
 * @param {HTMLElement} content
 */
export function show(name, content) {
  document.body.dataset.screen = name;
  document.querySelector("main")?.replaceChildren(content);
}

/**
 * Shows a screen of text.
 * @param {string} name
 * @param {string} heading
 * @param {...(Node | string)} children
 */
export function sheet(name, heading, ...children) {
  show(name, el("section", { className: "sheet" }, el("h1", {}, heading), ...children));
  scrollTo(0, 0);
}

/** @param {...HTMLElement} controls */
export function actions(...controls) {
  return el("div", { className: "actions" }, ...controls);
}

/**
 * Waits for a click on one of the buttons, and returns that button. The second
 * half of a double click does not count, as it was aimed at the screen before.
 * @param {...HTMLButtonElement} buttons
 * @returns {Promise<HTMLButtonElement>}
 */
export function clicked(...buttons) {
  return new Promise((resolve) => {
    for (const button of buttons) button.addEventListener("click", ({ detail }) => detail < 2 && resolve(button));
  });
}

/**
 * Puts a warning over the page, or takes it away if the message is empty.
 * @param {string} message
 */
export function warn(message) {
  const banner = document.getElementById("trouble");
  if (banner && banner.textContent !== message) Object.assign(banner, { textContent: message, hidden: !message });
}

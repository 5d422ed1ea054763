// Fills index.html with made-up content. The same query always gives the same page.

const query = new URLSearchParams(location.search);
const seed = Number(query.get("seed"));
const fonts = ["Liberation Sans", "DejaVu Sans", "Liberation Serif"];
const vocabulary = (
  "account active archive balance billing branch budget build change channel check client " +
  "daily deploy draft export failed filter folder history import invoice issue label latest " +
  "member message monthly network of order owner payment pending project query queue ready " +
  "region release report request review schedule service session shared status storage team " +
  "the to total update usage version weekly window with"
).split(" ");

let state = seed * 7919 + 17;

/** @param {number} limit */
function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

/** @param {number} count */
function words(count) {
  const text = Array.from({ length: count }, () => vocabulary[below(vocabulary.length)]).join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(selector) {
  return Array.from(document.querySelectorAll(selector));
}

/**
 * @param {string} parent
 * @param {string} name
 * @param {number} count
 */
function repeat(parent, name, count) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(name));
  for (let index = 0; index < count; index++) {
    document.querySelector(parent)?.append(template.content.cloneNode(true));
  }
}

document.documentElement.className = query.get("theme") ?? "light";
document.documentElement.style.setProperty("--font", `"${fonts[seed % fonts.length]}"`);
/** @param {string} within */
function fill(within) {
  for (const element of all(`${within} [data-words]`)) {
    element.textContent = words(Number(element.dataset.words));
  }
  for (const element of all(`${within} [data-number]`)) {
    element.textContent = below(100000).toLocaleString("en-US");
  }
  for (const element of all(`${within} [data-hue]`)) {
    element.style.setProperty("--hue", String(below(360)));
  }
  for (const element of all(`${within} [data-points]`)) {
    const points = Array.from({ length: 21 }, (_, index) => `${index * 10},${5 + below(50)}`);
    element.setAttribute("points", points.join(" "));
  }
}

repeat("nav", "link", 12);
repeat("#items", query.get("layout") ?? "inbox", Number(query.get("items") ?? 20));
fill("body");
all("nav div").forEach((link, index) => {
  link.onclick = () => {
    fill("main");
    document.body.dataset.view = String(index + 1);
  };
});

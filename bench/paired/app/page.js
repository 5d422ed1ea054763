export {}; // a module, for its top-level await

const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const { browser: rounds } = await (await fetch("rounds.json")).json();

addEventListener("keydown", () => {
  let state = 1;
  for (let round = 0; round < rounds; round++) {
    state = (state * 75 + 74) % 65537;
  }
  output.textContent = `done ${state}`;
});
output.textContent = "ready";

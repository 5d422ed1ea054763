export {}; // a module, whose names are its own

const query = new URLSearchParams(location.search);
const [output, main] = document.querySelectorAll("output, main");
const count = Number(query.get("rows"));

output.textContent = `${count} rows, ${query.get("text")}`;
main.innerHTML = Array.from(
  { length: query.has("all") ? count : 5 },
  (_, at) => `<div><b>Row ${at}.</b> <label>Name ${at}. <input></label> <button id=b${at}>Open ${at}.</button></div>`,
).join("");
main.addEventListener("click", ({ target }) => (output.textContent = `clicked ${Reflect.get(target ?? {}, "id")}`));

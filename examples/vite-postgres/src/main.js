const login = document.querySelector("#login");
const invoices = document.querySelector("#invoices");
const unpaidOnly = invoices.querySelector("input");
const money = new Intl.NumberFormat(undefined, { style: "currency", currency: "EUR" });

function row({ id, customer, due, paid, cents }) {
  const status = paid ? "Paid" : "Unpaid";
  const element = document.createElement("tr");
  element.className = status.toLowerCase();
  for (const text of [id, customer, due, status, money.format(cents / 100)]) {
    element.insertCell().textContent = text;
  }
  return element;
}

async function show() {
  const response = await fetch(`/api/invoices?unpaid=${unpaidOnly.checked}`);
  if (response.ok) {
    invoices.querySelector("tbody").replaceChildren(...(await response.json()).map(row));
  }
  login.hidden = response.ok;
  invoices.hidden = !response.ok;
}

login.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(login));
  const response = await fetch("/api/login", { method: "POST", body });
  const alert = login.querySelector("[role=alert]");
  alert.hidden = response.ok;
  alert.textContent = await response.text();
  if (response.ok) {
    await show();
  }
});
unpaidOnly.addEventListener("change", show);
await show();

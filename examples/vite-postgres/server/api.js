// The app's API. The PG* variables say where Postgres is.
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";

import pg from "pg";

const database = new pg.Pool();

async function logIn(request, response) {
  const form = new URLSearchParams(await text(request));
  const { rows } = await database.query(
    `INSERT INTO logins (account)
     SELECT id FROM accounts WHERE email = $1 AND password = crypt($2, password)
     RETURNING token`,
    [form.get("email"), form.get("password")],
  );
  if (rows.length === 0) {
    response.writeHead(401).end("The email or password is wrong.");
  } else {
    const cookie = `login=${rows[0].token}; Path=/; HttpOnly; SameSite=Strict`;
    response.writeHead(200, { "Set-Cookie": cookie }).end();
  }
}

async function listInvoices(request, response, url) {
  const token = /\blogin=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1];
  const login = await database.query("SELECT FROM logins WHERE token::text = $1", [token]);
  if (login.rowCount === 0) {
    response.writeHead(401).end();
    return;
  }
  const { rows } = await database.query(
    "SELECT id, customer, due::text, paid, cents FROM invoices WHERE NOT (paid AND $1) ORDER BY id",
    [url.searchParams.get("unpaid") === "true"],
  );
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(rows));
}

const routes = { "POST /api/login": logIn, "GET /api/invoices": listInvoices };

createServer(async (request, response) => {
  const url = new URL(request.url, "http://localhost");
  const route = routes[`${request.method} ${url.pathname}`];
  if (route) {
    await route(request, response, url);
  } else {
    response.writeHead(404).end();
  }
}).listen(process.env.PORT ?? 3000, "127.0.0.1");

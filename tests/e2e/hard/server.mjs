// Serves pages/ on a port: `node server.mjs PORT`. `?late` holds an answer back.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".webm": "video/webm" };
const font = "/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf";

createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://server");
  if (searchParams.has("late")) {
    await sleep(100 + 300 * Math.random());
  }
  const file = pathname === "/font.ttf" ? font : new URL(`pages${pathname}`, import.meta.url);
  const body = await readFile(file).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(pathname)] ?? "application/octet-stream" });
  response.end(body ?? "<h1>Not found</h1>");
}).listen(Number(process.argv[2]), "127.0.0.1");

// An HTTP and WebSocket server that does as it is told: node relay.cjs PORT
// An order is JSON, in a request's body or in a message, with any of:
//   after   wait this many milliseconds first
//   say     send these messages to every client; `held_ms` in them is set to the true wait
//   fetch   post the order to this URL, and then say { streamed: TEXT, id }
//   close   hang up on every client
//   reply   answer with this; `late` delays just the answer
// Any other message is echoed. GET /clients counts them, and GET /login sets a cookie.

const { createHash } = require("node:crypto");
const { createServer } = require("node:http");
const { setTimeout: sleep } = require("node:timers/promises");

const clients = new Set();
let heard = 0;

function frame(payload, opcode = 1) {
  const size = payload.length;
  const length = size < 126 ? [size] : [126, size >> 8, size & 255];
  return Buffer.concat([Buffer.from([128 | opcode, ...length]), payload]);
}

const send = (socket, value) => socket.write(frame(Buffer.from(JSON.stringify(value))));

async function obey(order, arrived, answer) {
  if (order.after) await sleep(order.after);
  const stamped = (value) =>
    "held_ms" in value ? { ...value, held_ms: { server: performance.now() - arrived } } : value;
  for (const message of order.say ?? []) {
    clients.forEach((socket) => send(socket, stamped(message)));
  }
  if (order.close) clients.forEach((socket) => socket.destroy());
  if (order.late) await sleep(order.late);
  answer(stamped(order.reply ?? {}));
  if (order.fetch) {
    const response = await fetch(order.fetch, { method: "POST", body: JSON.stringify(order) });
    const streamed = await response.text();
    clients.forEach((socket) => send(socket, { streamed, id: order.id }));
  }
}

// Frames of under 64 KiB that are not fragmented. Gives back the bytes that are left.
function readFrames(bytes, socket) {
  const arrived = performance.now();
  while (bytes.length >= 6) {
    const long = (bytes[1] & 127) === 126;
    const start = long ? 8 : 6;
    const end = start + (long ? bytes.readUInt16BE(2) : bytes[1] & 127);
    if (bytes.length < end) break;
    const payload = bytes.subarray(start, end).map((byte, at) => byte ^ bytes[start - 4 + (at % 4)]);
    heard++;
    if (payload[0] === "{".charCodeAt(0)) {
      obey(JSON.parse(payload), arrived, (reply) => send(socket, reply));
    } else {
      socket.write(frame(payload, bytes[0] & 15));
    }
    bytes = bytes.subarray(end);
  }
  return bytes;
}

const server = createServer((request, response) => {
  const arrived = performance.now();
  const answer = (reply) => response.end(JSON.stringify(reply));
  let body = "";
  request.on("data", (piece) => (body += piece));
  request.on("end", () => {
    if (request.url === "/login") response.setHeader("set-cookie", "user=ada");
    if (request.url === "/missing") response.statusCode = 404;
    if (body) obey(JSON.parse(body), arrived, answer);
    else answer({ clients: clients.size, heard });
  });
});

server.on("upgrade", (request, socket) => {
  const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  socket.write(
    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
      `Sec-WebSocket-Accept: ${createHash("sha1").update(key).digest("base64")}\r\n\r\n`,
  );
  send(socket, { hello: request.headers.cookie ?? "stranger" });
  clients.add(socket);
  let bytes = Buffer.alloc(0);
  socket.on("data", (piece) => (bytes = readFrames(Buffer.concat([bytes, piece]), socket)));
  for (const event of ["end", "error", "close"]) socket.on(event, () => clients.delete(socket));
});

server.listen(Number(process.argv[2]), "127.0.0.1");

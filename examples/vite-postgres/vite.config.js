import process from "node:process";

export default { server: { proxy: { "/api": process.env.API_URL ?? "http://127.0.0.1:3000" } } };

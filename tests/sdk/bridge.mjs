// Carries out the calls of `bridge.py` with the TypeScript SDK. Each line in either direction is one JSON message.

import { createInterface } from "node:readline";
import { ApiError, Client } from "../../sdk/typescript/src/index.js";

const send = (message) => console.log(JSON.stringify(message));
const iterators = new Map();
const callbacks = new Map();
let callbackCount = 0;

function callBack(functionId, args) {
  return new Promise((resolve, reject) => {
    callbacks.set(++callbackCount, { resolve, reject });
    send({ callback: callbackCount, functionId, args });
  });
}

async function perform({ id, iterator, url, options, method, args }) {
  if (iterator) return iterators.get(iterator).next();
  const client = new Client(url, options);
  const value = method && (await client[method](...args));
  if (value instanceof Blob) return Array.from(new Uint8Array(await value.arrayBuffer()));
  if (!value?.[Symbol.asyncIterator]) return value;
  iterators.set(id, value);
  return id;
}

for await (const line of createInterface({ input: process.stdin })) {
  const revive = (_, value) => (value?.$function ? (...args) => callBack(value.$function, args) : value);
  const message = JSON.parse(line, revive);
  if (message.callback) {
    const { resolve, reject } = callbacks.get(message.callback);
    if (message.failure) reject({ name: "Callback", message: message.failure });
    else resolve(message.value);
    continue;
  }
  perform(message).then(
    (value) => send({ id: message.id, value }),
    (error) => {
      const refusal = error instanceof ApiError && [error.status, error.problem, error.retryAfter];
      send({ id: message.id, error: { name: error.name, message: error.message, refusal } });
    },
  );
}
process.exit();

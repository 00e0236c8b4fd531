/** Node 18 has no global `crypto`. The module's name is a variable, so that bundlers leave it alone. */
export async function webCrypto() {
  const inNode = "node:crypto";
  if (globalThis.crypto) return globalThis.crypto;
  return /** @type {Crypto} */ ((await import(/* webpackIgnore: true */ /* @vite-ignore */ inNode)).webcrypto);
}

/** @param {number} bytes */
export async function randomText(bytes) {
  return base64url((await webCrypto()).getRandomValues(new Uint8Array(bytes)));
}

/** @param {Uint8Array} bytes */
export function base64url(bytes) {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

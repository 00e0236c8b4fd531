/** Node 18 has no global `crypto`. The module's name is a variable, so that bundlers leave it alone. */
export async function webCrypto() {
  const inNode = "node:crypto";
  if (globalThis.crypto) return globalThis.crypto;
  return /** @type {Crypto} */ ((await import(/* webpackIgnore: true */ /* @vite-ignore */ inNode)).webcrypto);
}

/** @param {number} bytes @param {Crypto} source Only a browser may leave it out. */
export function randomText(bytes, source = crypto) {
  return base64url(source.getRandomValues(new Uint8Array(bytes)));
}

/** @param {Uint8Array} bytes */
export function base64url(bytes) {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

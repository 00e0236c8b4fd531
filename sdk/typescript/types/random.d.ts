/** Node 18 has no global `crypto`. The module's name is a variable, so that bundlers leave it alone. */
export function webCrypto(): Promise<Crypto>;
/** @param {number} bytes */
export function randomText(bytes: number): Promise<string>;
/** @param {Uint8Array} bytes */
export function base64url(bytes: Uint8Array): string;

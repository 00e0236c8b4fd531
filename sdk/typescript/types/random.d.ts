/** Node 18 has no global `crypto`. The module's name is a variable, so that bundlers leave it alone. */
export function webCrypto(): Promise<Crypto>;
/** @param {number} bytes @param {Crypto} source Only a browser may leave it out. */
export function randomText(bytes: number, source?: Crypto): string;
/** @param {Uint8Array} bytes */
export function base64url(bytes: Uint8Array): string;

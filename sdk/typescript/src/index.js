export { Client } from "./client.js";
export { secondsLeft } from "./clocks.js";
export * as errors from "./errors.js";
export { ApiError, ConnectionFailed, ProjectLError, UnexpectedResponse } from "./failures.js";
export { revisionOf } from "./following.js";

/** @typedef {import("./transport.js").CallOptions} CallOptions */
/** @typedef {import("./transport.js").ClientOptions} ClientOptions */
/** @typedef {import("./hosting.js").HostOptions} HostOptions */
/** @typedef {import("./playing.js").Chooser} Chooser */
/** @typedef {import("./playing.js").Move} Move */
/** @typedef {import("./playing.js").PlayOptions} PlayOptions */
/** @typedef {import("./sign-in.js").SignIn} SignIn */

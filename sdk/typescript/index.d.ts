export * from "./models.js";
export * from "./types/index.js";

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/*", "!service/", "!service/projectl/", "!service/projectl/web/", "!service/projectl/web/**"] },
  { ignores: ["!sdk/", "!sdk/typescript/", "!sdk/typescript/src/", "!sdk/typescript/src/*"] },
  // The link to the SDK, and what sdk/generate.py writes.
  { ignores: ["service/projectl/web/sdk", "sdk/typescript/src/{errors,operations}.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 200],
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property, message: "Use h()." }))],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];

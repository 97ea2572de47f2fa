// Patterns are relative to the repository's root, where scripts/check-page runs ESLint.
import js from "@eslint/js";
import globals from "globals";
import { EXEMPT } from "./exempt.js";

export default [
  { ignores: [".*/", "dist/", ...EXEMPT] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["client/web/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["client/web/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];

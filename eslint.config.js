import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "build-*/", "**/dist/", "**/test-results/"] },
  js.configs.recommended,
  {
    files: ["**/*.{js,mjs,cjs,jsx}"],
    languageOptions: {
      globals: globals.browser,
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["{bench,examples,tests}/**"],
    languageOptions: { globals: globals.node },
  },
];

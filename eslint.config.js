import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

export default [
  { ignores: [".venv*/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's names, and checks this.
      "eqeqeq": ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements instead, so that people's text stays text.",
        })),
      ],
    },
  },
  {
    // The pages must run in the browsers that package.json lists. Both have ES2021.
    files: ["bot/web/**/*.js"],
    plugins: { compat, "es-x": esX },
    settings: { "es-x": { aggressive: true } }, // Without types, any `.at` may be an array's.
    rules: {
      ...esX.configs["flat/restrict-to-es2021"].rules,
      // Both also have classes' fields and private methods.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-regexp-lookbehind-assertions": "error", // iOS lacks these until 16.4.
      "compat/compat": "error",
    },
  },
  {
    // This one tells older browsers that they are too old, so they must be able to read it.
    files: ["bot/web/table/static/start.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];

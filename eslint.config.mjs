// For the phones' page. `.ci/run` installs what this imports.
import js from "@eslint/js";
import globals from "globals";

const asMarkup = "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/], [property.name='insertAdjacentHTML']";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-syntax": ["error", { selector: asMarkup, message: "Names stay text." }],
      "prefer-const": "error",
    },
  },
];

import js from "@eslint/js";
import globals from "globals";

// Written before there was a linter. A script leaves this list when it is rewritten.
const OLDER = "arrows badges charts controls dom map odds words zoom";

export default [
  { ignores: [".venv*/", ...OLDER.split(" ").map((name) => `templates/page/${name}.js`)] },
  js.configs.recommended,
  // A page's scripts share one scope: each names what it takes in `global`, and what it gives in `exported`.
  { files: ["templates/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];

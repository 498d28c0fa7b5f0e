import { createRequire } from "node:module";

// The tools are installed beside the browser tests.
const require = createRequire(new URL("tests/browser/", import.meta.url));
const [js, globals] = [require("@eslint/js"), require("globals")];

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
];

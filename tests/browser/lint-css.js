// Checks style sheets against the grammar of CSS: node lint-css.js FILE...
/* eslint-env node */
"use strict";

const fs = require("fs");
const csstree = require("css-tree");

// What browsers know, and the grammar in Debian's css-tree does not.
const NEWER = /plus-lighter|min\(|^contain-intrinsic-size|^vector-effect/;

for (const file of process.argv.slice(2)) {
  const complain = (line, message) => {
    console.error(`${file}:${line}: ${message}`);
    process.exitCode = 1;
  };
  const sheet = csstree.parse(fs.readFileSync(file, "utf8"),
    {positions: true, onParseError: error => complain(error.line, error.message)});
  csstree.walk(sheet, {visit: "Declaration", enter(declaration) {
    const text = csstree.generate(declaration);
    if (text.startsWith("--") || text.includes("var(") || NEWER.test(text)) return;
    const {error} = csstree.lexer.matchDeclaration(declaration);
    if (error) complain(declaration.loc.start.line, `${text}: ${error.rawMessage || error.message}`);
  }});
}

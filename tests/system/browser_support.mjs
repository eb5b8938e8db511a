// Checks what the pages use of JavaScript, the DOM and CSS against MDN's tables of browser support.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";

import postcss from "postcss";
import ts from "typescript";

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");
const computers = { chrome: 105, firefox: 121, safari: 15.4 };
const phones = { chrome_android: 105, safari_ios: 15.4 };
/** For each feature that is newer, what a page does without it. */
const optional = {
  "AudioContext.outputLatency": "sound starts a little late",
  "CanvasRenderingContext2D.imageSmoothingQuality": "a scaled picture is coarser",
  DecompressionStream: "plots give no values",
  "Document.exitFullscreen": "the page only fills the window",
  "Document.fullscreenElement": "the page only fills the window",
  "Document.fullscreenEnabled": "the page only fills the window",
  "Element.requestFullscreen": "the page only fills the window",
  "MouseEvent.movementX": "a finger cannot pan a golden report",
  "MouseEvent.movementY": "a finger cannot pan a golden report",
  "-webkit-tap-highlight-color": "there is no highlight to hide",
  cursor: "there is no pointer",
  "field-sizing": "a script sets the rows",
  "scrollbar-color": "scroll bars are the system's",
  "scrollbar-width": "scroll bars are the system's",
};

const faults = new Set();
const seen = new Set();

/** The first version that has it, under its own name and with no flag. */
function since(support) {
  const whole = [support].flat().filter((one) => !one.prefix && !one.alternative_name && !one.flags);
  if (!whole.some((one) => !one.version_removed && one.version_added)) return Infinity;
  return Math.min(...whole.map((one) => parseFloat(String(one.version_added).replace("≤", "")) || Infinity));
}

function note(name, entry, file) {
  if (!entry?.__compat || name.split(": ")[0] in optional) return;
  seen.add(name);
  for (const [browser, oldest] of Object.entries({
    ...computers,
    ...(file.includes("studio/") ? {} : phones),
  })) {
    const first = since(entry.__compat.support[browser]);
    if (first > oldest) faults.add(`${file}: ${name} needs ${browser} ${first}`);
  }
}

function noteScripts() {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const entryOf = (owner) => tables.api[owner] ?? tables.javascript.builtins[owner];
  const withBases = (type) => [type, ...(type.getBaseTypes() ?? []).flatMap(withBases)];
  const visit = (node, file) => {
    const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      // The tables list a mixin's members under each interface that has them.
      const holder = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      const types = holder
        ? withBases(checker.getTypeAtLocation(node.parent.expression).getNonNullableType())
        : [];
      const owners = [declaration.parent.name?.text, ...types.map((type) => type.symbol?.name)];
      for (const owner of holder ? owners : ["Window"]) {
        const own = owner?.replace(/^Readonly|Constructor$/, "");
        note(`${own}.${node.text}`, entryOf(own)?.[node.text] ?? entryOf(own)?.[`${node.text}_static`], file);
      }
      if (!holder && !ts.isTypeReferenceNode(node.parent)) note(node.text, entryOf(node.text), file);
    }
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text))
      note("lookbehind", tables.javascript.regular_expressions.lookbehind_assertion, file);
    ts.forEachChild(node, (child) => visit(child, file));
  };
  for (const file of fileNames) visit(program.getSourceFile(file), file);
  return config.include;
}

function noteStyles(file) {
  const { properties, selectors, types, "at-rules": rules } = tables.css;
  postcss.parse(readFileSync(file, "utf8")).walk(({ type, prop, value, selector, name, parent }) => {
    if (type === "atrule") note(`@${name}`, rules[name], file);
    if (type === "rule" && parent.type === "rule") note("nesting", selectors.nesting, file);
    for (const [, pseudo] of selector?.matchAll(/:([a-z][a-z-]*)/g) ?? [])
      note(`:${pseudo}`, selectors[pseudo], file);
    if (type !== "decl" || parent.some((other) => other.prop === `-webkit-${prop}`)) return;
    note(prop, properties[prop], file);
    for (const [, word, call] of value.matchAll(/([a-z][a-z-]*)(\()?/g))
      note(
        `${prop}: ${word}`,
        call ? (types[word] ?? types.color[word] ?? types.gradient[word]) : properties[prop]?.[word],
        file,
      );
    if (/\d[dsl]v[hw]\b/.test(value)) note("dvh", types.length.viewport_percentage_units_dynamic, file);
    if (/\dcq[a-z]/.test(value)) note("cqw", types.length.container_query_length_units, file);
  });
}

for (const file of ts.sys.readDirectory(".", [".css"], [], noteScripts())) noteStyles(file);
process.stdout.write([...faults, `${seen.size} features were looked up in MDN's tables`, ""].join("\n"));
process.exitCode = faults.size > 0 || seen.size === 0 ? 1 : 0;

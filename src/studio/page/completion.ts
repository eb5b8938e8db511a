// Completion of keys and values in the text.
import CodeMirror from "codemirror";
import "codemirror/addon/hint/show-hint";

import { h } from "../../web/dom";
import { keyAt, sectionAt, suggestionsFor } from "./keys";
import type { Key, Path } from "./protocol";

interface Place {
  /** Of the key whose value it is in, or else of the table. */
  path: Path;
  within: "header" | "key" | "value" | "string" | "comment";
}

const tokens = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w-]+|[=[\]{},\n]/g;

/** What is being written at the end of some TOML, which need not be whole. */
export function placeAfter(text: string): Place {
  let table: Path = [];
  let key: Path = [];
  let within: Place["within"] = "key";
  // For each open brace the key that it is the value of, and for a bracket nothing.
  const open: (Path | null)[] = [];
  for (const { 0: token, index } of text.matchAll(tokens)) {
    if (index + token.length === text.length && within !== "header") {
      if (token.startsWith("#")) within = "comment";
      if (/^["']/.test(token) && (token.length === 1 || !token.endsWith(token.charAt(0)))) within = "string";
    }
    if (token === "\n" && open.length === 0) {
      if (within === "header") table = key;
      [key, within] = [[], "key"];
    } else if (token === "[") {
      if (within === "value") open.push(null);
      else within = "header";
    } else if (token === "{") {
      open.push(key);
      [key, within] = [[], "key"];
    } else if ((token === "]" && within === "value") || token === "}") {
      [key, within] = [open.pop() ?? key, "value"];
    } else if (token === "," && open.at(-1)) {
      [key, within] = [[], "key"];
    } else if (token === "=") {
      within = "value";
    } else if (/^[\w-]/.test(token) && within !== "value") {
      key = [...key, token.toLowerCase()];
    }
  }
  return {
    within,
    path: within === "header" ? key : [...table, ...open.flatMap((outer) => outer ?? []), ...key],
  };
}

function keyHint(key: Key, text: string): CodeMirror.Hint {
  return {
    text,
    displayText: key.name,
    render: (element) =>
      element.append(key.name, h("span", { class: "faint" }, key.help.replaceAll("`", ""))),
  };
}

function hintsFor({ path, within }: Place, hasValue: boolean): CodeMirror.Hint[] {
  const keys = sectionAt(path)?.keys ?? [];
  if (within === "header")
    return keys.filter(({ section }) => section !== null).map((key) => keyHint(key, key.name));
  if (within === "key")
    return keys.map((key) =>
      keyHint(key, hasValue ? key.name : key.type === "table" ? `${key.name}.` : `${key.name} = `),
    );
  const key = keyAt(path);
  if (!key || within === "comment") return [];
  if (key.type === "flag") return ["true", "false"].map((text) => ({ text, displayText: text }));
  return suggestionsFor(key).map((word) => ({
    text: within === "string" ? word : `"${word}"`,
    displayText: word,
  }));
}

export function complete(editor: CodeMirror.Editor): CodeMirror.Hints {
  const to = editor.getCursor();
  const line = editor.getLine(to.line);
  const word = /[\w-]*$/.exec(line.slice(0, to.ch))?.[0].toLowerCase() ?? "";
  const from = CodeMirror.Pos(to.line, to.ch - word.length);
  const hints = hintsFor(
    placeAfter(editor.getRange(CodeMirror.Pos(0, 0), from)),
    /^[\w.-]*\s*=/.test(line.slice(to.ch)),
  );
  const list = hints.filter(({ displayText = "" }) => displayText.startsWith(word));
  return { from, to, list: list.length === 1 && list[0]?.text === word ? [] : list };
}

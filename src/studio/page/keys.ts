// The scene format, as its keys declare it.
import type { Declarations, Key, Path, Section } from "./protocol";
import { ask } from "./server";
import { things } from "./session";

export let declarations: Declarations;

export async function loadDeclarations(): Promise<void> {
  declarations = await ask<Declarations>("keys");
}

export function sectionOf(key: Key): Section | undefined {
  return key.section === null ? undefined : declarations.sections[key.section];
}

export function keyAt(path: Path): Key | undefined {
  const names = path.filter((step) => !/^#?\d+$/.test(step));
  const last = names.pop();
  return sectionAt(names)?.keys.find(({ name }) => name === last);
}

export function sectionAt(path: Path): Section | undefined {
  if (path.length === 0) return declarations.sections.scene;
  const key = keyAt(path);
  return key && sectionOf(key);
}

/** Whether a key of a scene or chapter holds things that have their own entries in the list of contents. */
export function holdsThings(key: Key): boolean {
  return key.type === "tables" || sectionOf(key)?.keys.some(({ name }) => name === "from") === true;
}

export function isProse(key: Key): boolean {
  return ["text", "tex", "markup", "label", "subtitle", "spoken", "question", "reply"].includes(key.name);
}

/** Words that the key may well be given. */
export function suggestionsFor(key: Key): string[] {
  if (key.type === "color" || key.type === "colors") return Object.keys(declarations.colors);
  if (key.words.length > 0 || isProse(key) || !/^(text|expression)/.test(key.type)) return key.words;
  const pendulums = things().flatMap(({ pendulum }) => pendulum ?? []);
  if (key.refers === "quantity") return [...new Set(pendulums.flatMap(({ quantities }) => quantities))];
  return key.refers === "pendulum" ? [...new Set(pendulums.map(({ name }) => name))] : [];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A key's name as a label, less the unit that it ends in. */
export function labelOf(key: Key): string {
  return capitalised(key.unit ? key.inWords.replace(/ (deg|rad|hz|db)$/, "") : key.inWords);
}

// A table whose keys are names that the scene makes up, such as a pendulum's parameters.
import { fill, h, iconButton } from "../../../web/dom";
import { complain } from "../notices";
import type { Table, Target, Value } from "../protocol";
import { below, edit, isTable } from "../session";
import { type Field, type Slot, slotOf } from "./field";
import { numberField } from "./number";
import { textField } from "./text";

function entriesOf(value: Value | undefined): Table {
  return isTable(value) ? value : {};
}

/** Those that the text gives come first. One that it gives in degrees is not offered in radians too. */
function namesIn(whole: Slot): string[] {
  const given = Object.keys(entriesOf(whole.value()));
  const others = Object.keys(entriesOf(whole.usual()));
  return [...given, ...others.filter((name) => !given.includes(name) && !given.includes(`${name}_deg`))];
}

/** A row for each name. Where the program knows their values, each gets a slider. */
export function namedField(target: Target, whole: Slot): Field {
  const isNumeric =
    whole.key.type === "named_numbers" || ["start", "about", "weights"].includes(whole.key.name);
  const row = (name: string): Field => {
    const usual = () => {
      const value = entriesOf(whole.usual())[name];
      return typeof value === "number" ? Number(value.toPrecision(6)) : value;
    };
    const key = { ...whole.key, otherwise: "", unit: name.endsWith("_deg") ? "°" : "" };
    const slot = slotOf(below(target, name), key, `${whole.label} ${name}`, usual);
    const field = (isNumeric ? numberField : textField)(slot);
    const remove = iconButton("close", `Remove ${name}`, () => slot.write(undefined));
    const update = () => {
      remove.disabled = slot.value() === undefined;
      field.update();
    };
    return { element: h("div", { class: "named" }, h("code", {}, name), field.element, remove), update };
  };
  const fresh = h("input", {
    type: "text",
    spellcheck: "false",
    placeholder: "Add a name",
    "aria-label": `Add a name to ${whole.label}`,
  });
  fresh.addEventListener("change", () => {
    const name = fresh.value.trim();
    fresh.value = "";
    if (name in entriesOf(whole.value())) complain(`There is a ${name} already`);
    else if (name !== "")
      void edit(target.file, [{ do: "set", path: below(target, name).path, value: isNumeric ? 1 : "0" }], {
        careful: false,
      });
  });
  const list = h("div", { class: "list" });
  const rows = new Map<string, Field>();
  const update = () => {
    // A row that is being dragged keeps its place, even as its name comes into the text.
    const names = namesIn(whole);
    if (names.length !== rows.size || names.some((name) => !rows.has(name))) {
      rows.clear();
      for (const name of names) rows.set(name, row(name));
      fill(list, ...[...rows.values()].map(({ element }) => element));
    }
    for (const field of rows.values()) field.update();
  };
  return { element: h("div", { class: "list" }, list, fresh), update };
}

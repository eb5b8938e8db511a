// A number as it is typed in a field.
import type { Key, Value } from "../protocol";

/** Those of one line measure the same thing. */
const sizes: Record<string, number>[] = [
  { "°": 1, deg: 1, rad: 180 / Math.PI },
  { "°/s": 1, "deg/s": 1, "rad/s": 180 / Math.PI },
  { s: 1, ms: 0.001, min: 60 },
  { m: 1, cm: 0.01, mm: 0.001 },
  { kg: 1, g: 0.001 },
  { "m/s²": 1, "m/s^2": 1 },
  { pixels: 1, px: 1 },
  { "": 1, "%": 0.01 },
];

/** Video needs even sides. */
export function isFrameSize(key: Key): boolean {
  return key.name === "size" && key.unit === "pixels";
}

/** With a decimal comma or a unit too. Anything else is an expression or a word. */
export function parsed(text: string, key: Key): Value | undefined {
  const plain = text.trim().replace("−", "-");
  if (plain === "") return undefined;
  const [, digits, unit] = /^([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*(.*)$/i.exec(plain) ?? [];
  if (digits === undefined) return plain;
  const family = sizes.find((one) => key.unit in one);
  const factor = !unit || unit === key.unit ? 1 : (family?.[unit] ?? NaN) / (family?.[key.unit] ?? 1);
  const written = Number(digits.replace(",", "."));
  const number = factor === 1 ? written : Number((written * factor).toPrecision(12));
  if (!Number.isFinite(number)) return plain;
  return isFrameSize(key) ? 2 * Math.round(number / 2) : number;
}

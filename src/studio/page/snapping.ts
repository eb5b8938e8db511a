/** How near, in pixels, an edge must come to a line. */
const reach = 6;

/** The shortest way that takes one of some edges to one of some lines, if any is near. `scale` is pixels for each unit. */
export function pull(edges: number[], lines: number[], scale: number): number | undefined {
  return edges
    .flatMap((edge) => lines.map((line) => line - edge))
    .filter((way) => Math.abs(way) * scale < reach)
    .sort((a, b) => Math.abs(a) - Math.abs(b))[0];
}

export function isFreehand({ ctrlKey, metaKey }: PointerEvent): boolean {
  return ctrlKey || metaKey;
}

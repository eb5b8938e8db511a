import { Signal } from "../../web/signal";

/** The last thing that the user should be told. */
export const notice = new Signal<{ text: string; isError: boolean } | null>(null);

export function tell(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), isError: true };
}

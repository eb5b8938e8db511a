/** A value, and those who want to know when it changes. */
export class Signal<T> {
  private readonly listeners: (() => void)[] = [];

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(next: T) {
    if (next === this.current) return;
    this.current = next;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }
}

/** Calls `update` now, and again whenever any of the signals changes. */
export function follow(signals: Pick<Signal<unknown>, "listen">[], update: () => void): void {
  for (const signal of signals) signal.listen(update);
  update();
}

import type { Problem } from "./protocol";
import { Signal } from "../../web/signal";

const token = new URLSearchParams(location.search).get("token") ?? "";

export const connected = new Signal(true);

/** The server could not do what was asked, and has said why. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(sentence(problem));
  }
}

export function sentence({ message, remedy }: Problem): string {
  const startsWithFile = /^\S*(\/|\.\w)/.test(message);
  return (
    (startsWithFile ? message : message.charAt(0).toUpperCase() + message.slice(1)) +
    (remedy ? `; ${remedy}` : "")
  );
}

/** How a request carries bytes. */
export function base64Of(bytes: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^data:(.*,)?/, ""));
    reader.onerror = () => reject(new Error("That could not be read"));
    reader.readAsDataURL(bytes);
  });
}

export function address(name: string): string {
  return `${name}?token=${encodeURIComponent(token)}`;
}

/** Null if a newer request has cancelled it. */
export async function post(name: string, body: object): Promise<Response | null> {
  const response = await fetch(address(name), { method: "POST", body: JSON.stringify(body) }).catch(
    () => null,
  );
  // A studio that is started again has another token.
  connected.value = response !== null && response.status !== 403;
  if (!response || !connected.value) throw new Error("The studio has stopped");
  if (response.status === 204) return null;
  if (response.ok) return response;
  if (response.headers.get("Content-Type") !== "application/json") throw new Error(await response.text());
  throw new Refusal((await response.json()) as Problem);
}

export async function ask<Answer>(name: string, body: object = {}): Promise<Answer> {
  const response = await post(name, body);
  if (!response) throw new Error("That was cancelled");
  return (await response.json()) as Answer;
}

import { button, dialog, h } from "../../../web/dom";

/** Gives the answer that was chosen, or nothing for Cancel. */
export function question<Answer extends string>(
  title: string,
  body: HTMLElement,
  answers: Answer[],
): Promise<Answer | undefined> {
  const element: HTMLDialogElement = dialog(
    title,
    body,
    h(
      "footer",
      {},
      button("Cancel", () => element.close(), { autofocus: true }),
      ...answers.map((answer) => button(answer, () => element.close(answer))),
    ),
  );
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(answers.find((answer) => answer === element.returnValue));
    });
  });
}

import { fill, h, iconButton } from "../../../web/dom";
import { notice } from "../notices";
import { connected } from "../server";
import { isAllKept } from "../session";
import { forTheUser } from "../wording";
import { follow } from "../../../web/signal";

export function noticeView(): HTMLElement {
  const element = h("div", { class: "notice", role: "status" });
  let timer = 0;
  follow([notice, connected], () => {
    clearTimeout(timer);
    element.classList.toggle("error", !connected.value || notice.value?.isError === true);
    if (!connected.value) {
      fill(
        element,
        isAllKept()
          ? "The studio has stopped. Start it again and open its new address: your unsaved work is kept."
          : "The studio has stopped, and could not keep your last edits. Copy the text before you close this page.",
      );
    } else if (notice.value) {
      fill(
        element,
        h("span", {}, forTheUser(notice.value.text)),
        iconButton("close", "Dismiss", () => (notice.value = null)),
      );
      timer = setTimeout(() => (notice.value = null), 2000 + 80 * notice.value.text.length);
    } else {
      fill(element);
    }
  });
  return element;
}

import "./styles/page.css";

import { fill, h } from "../../web/dom";
import { dropSecondClicks } from "./double_clicks";
import { takeDrops } from "./drops";
import { startFindings } from "./findings";
import { loadDeclarations } from "./keys";
import { marksDialog } from "./lab/marks";
import { trackDialog } from "./lab/track";
import { startPictures } from "./pictures";
import { startSession, workspace } from "./session";
import { startShortcuts } from "./shortcuts";
import { follow } from "../../web/signal";
import { conflictDialog } from "./views/conflict";
import { contentsView } from "./views/contents";
import { editorView } from "./views/editor";
import { galleryOpen, galleryView } from "./views/gallery";
import { helpDialog } from "./views/help";
import { inspectorView } from "./views/inspector";
import { noticeView } from "./views/notice";
import { problemsView } from "./views/problems";
import { renderDialog } from "./views/render";
import { replaceDialog } from "./views/replace";
import { saveDialog } from "./views/save";
import { splitter } from "./views/splitter";
import { stageView } from "./views/stage";
import { timelineView } from "./views/timeline";
import { toolbarView } from "./views/toolbar";
import { transportView } from "./views/transport";
import { textShown } from "./wording";

async function start(): Promise<void> {
  dropSecondClicks();
  await Promise.all([loadDeclarations(), startSession()]);
  const replace = replaceDialog();
  const marks = marksDialog();
  const dialogs = {
    render: renderDialog(),
    save: saveDialog(replace.askIfNeeded),
    help: helpDialog(),
    replace,
    marks,
    track: trackDialog(marks.open),
  };
  const actions = { render: dialogs.render.open, save: dialogs.save.save, help: dialogs.help.open };
  const studio = h(
    "div",
    { class: "studio" },
    toolbarView(actions, () => marks.open()),
    h("aside", { class: "side" }, contentsView(), inspectorView()),
    h("main", { class: "middle" }, stageView(), problemsView(), transportView()),
    splitter("Width of the text", "--text-width", "vertical"),
    editorView(),
    splitter("Height of the timeline", "--timeline-height", "horizontal"),
    timelineView(),
  );
  fill(
    document.body,
    studio,
    galleryView(dialogs.track.open),
    noticeView(),
    conflictDialog(),
    ...Object.values(dialogs).map(({ element }) => element),
  );
  follow([workspace, galleryOpen, textShown], () => {
    studio.hidden = !workspace.value || galleryOpen.value;
    studio.classList.toggle("without-text", !textShown.value);
  });
  takeDrops(() => !studio.hidden, dialogs.track.open);
  startShortcuts(actions, () => !studio.hidden);
  // Once the page has been laid out, so that the first picture has the right size.
  requestAnimationFrame(() => setTimeout(startPictures));
  startFindings();
}

start().catch((error: unknown) => {
  document.body.textContent = String(error);
});

import { h } from "../web/dom";
import { listenToKeys } from "./keyboard";
import { followLink } from "./link";
import { page } from "./page";
import { showCover } from "./playback";
import { presentWith } from "./presenting";
import "./styles/page.css";
import { choicesView } from "./views/choices";
import { questionView } from "./views/question";
import { stageView } from "./views/stage";
import { toolsView } from "./views/tools";
import { transcriptView } from "./views/transcript";
import { transportView } from "./views/transport";

const hasCues = page.takes.some(({ cues }) => cues.length > 0);
const player = h(
  "main",
  { id: "player", tabindex: -1 },
  h("h1", {}, page.title),
  h("div", { class: "show" }, stageView(hasCues), transportView(hasCues)),
  h("div", { class: "beside" }, questionView(), choicesView(), toolsView(), hasCues && transcriptView()),
);
document.getElementById("plain")?.replaceWith(player);
presentWith(player);
listenToKeys(player);
addEventListener("hashchange", followLink);
followLink();
showCover();

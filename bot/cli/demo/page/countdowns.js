// Countdowns run. simcord words them once, when their message is drawn.

import { appendMarkdownOrText } from "./text.js";
{
  const leaves = (tokens) => tokens.flatMap((one) => (one.children ? leaves(one.children) : one));

  const reword = (element, message) => {
    const times = leaves(message.content_tokens ?? []).filter((each) => each.type === "timestamp");
    const options = { ...state.profile, presentationTime: Date.now() };
    element.querySelectorAll(".message-content time").forEach((drawn, at) => {
      const now = document.createElement("span");
      appendMarkdownOrText(now, "", [{ type: "inline", children: [times[at]] }], options);
      if (drawn.textContent !== now.textContent) drawn.textContent = now.textContent;
    });
  };
  afterDrawing(reword);
  setInterval(() => eachMessage(reword), 1000);
}

// As on Discord, a link to a message is a short pill that jumps there.
{
  const TO_MESSAGE = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)\/(\d+)$/;

  const jump = async (id) => {
    const find = () => ui.messageList.querySelector(`[data-message-id="${id}"]`);
    if (!find()) {
      await answered();
      dispatch("focus", { target_id: id }); // loads the history around it
      await answered();
    }
    // If the message has been deleted, the newest one is the best guess.
    const target = find() ?? ui.messageList.lastElementChild;
    scrolledAway = target !== ui.messageList.lastElementChild;
    target.scrollIntoView({ block: "nearest" });
    target.animate({ backgroundColor: ["#5865f24d", "transparent"] }, 1500);
  };

  afterDrawing((element) => {
    for (const link of element.querySelectorAll("a[href]")) {
      const [, channelId, messageId] = TO_MESSAGE.exec(link.href) ?? [];
      if (!messageId) continue;
      const here = channelId === state.snapshot.channelId;
      if (link.textContent === link.href) {
        link.textContent = `#${here ? state.snapshot.channel.name : "thread"} › 💬`;
        link.className = "mention";
      }
      link.onclick = (event) => {
        event.preventDefault();
        if (here) jump(messageId); // the page cannot enter a thread
      };
    }
  });
}

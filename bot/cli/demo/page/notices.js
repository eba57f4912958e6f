// A private message can be dismissed. As on Discord, the bot is not told and may still edit it.

afterDrawing((element, message) => {
  const key = `dismissed:${message.id}`;
  element.hidden = key in sessionStorage;
  const note = element.querySelector(".message-ephemeral-note");
  if (!note || note.querySelector("button")) return;
  const button = document.createElement("button");
  button.textContent = "Dismiss message";
  button.onclick = () => {
    sessionStorage.setItem(key, "");
    element.hidden = true;
  };
  note.append(" · ", button);
});

// What the other scripts need from simcord's app.js, whose module they all share.

/** Call `decorate(element, message)` for every message each time that the page is drawn. */
function afterDrawing(decorate) {
  const draw = renderSnapshot;
  renderSnapshot = (...args) => {
    draw(...args);
    eachMessage(decorate);
  };
}

function eachMessage(visit) {
  for (const element of ui.messageList.querySelectorAll(".channel-message"))
    visit(element, state.snapshot.messages[element.dataset.messageId]);
}

// simcord knows a control only by its place in the message.
afterDrawing((element, message) => {
  for (const control of message.components.flatMap((row) => row.components ?? [])) {
    const drawn = element.querySelector(`[data-control-key="${control.control_key}"]`);
    if (drawn) drawn.dataset.customId = control.custom_id;
  }
});

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** Resolves when no action is on its way. simcord's page drops any that comes before then. */
function answered() {
  return until(() => !actions.admissionBlocked());
}

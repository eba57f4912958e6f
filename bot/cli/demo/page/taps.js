// No tap is lost: it waits for the one before it, and names its control by the custom id.
{
  const send = actions.dispatch;
  const waiting = new Set();
  let line = Promise.resolve();

  actions.dispatch = (kind, extra, metadata) => {
    if (kind !== "click" && kind !== "select") return send(kind, extra, metadata);
    const control = ui.messageList.querySelector(`[data-control-key="${extra.control_key}"]`);
    const tap = { ...extra, custom_id: control.dataset.customId, viewer_id: state.viewerId };
    const key = JSON.stringify(tap);
    if (waiting.has(key)) return; // the second half of a double tap
    waiting.add(key);
    line = line.then(async () => {
      await answered();
      send(kind, tap, metadata);
      await answered();
      waiting.delete(key);
    });
  };

  // A button that is redrawn between press and release gets no click, so news waits for the
  // release. It waits three seconds at most, since a context menu can swallow the release.
  let pressedUntil = 0;
  document.addEventListener("pointerdown", () => (pressedUntil = Date.now() + 3000), true);
  for (const event of ["pointerup", "pointercancel"])
    document.addEventListener(event, () => (pressedUntil = 0), true);
  const install = installSnapshot;
  installSnapshot = async (...args) => {
    await until(() => Date.now() >= pressedUntil);
    return install(...args);
  };
}

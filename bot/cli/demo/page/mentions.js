// As on Discord, a tap on a mentioned command puts it into the command box.
{
  const start = async (command) => {
    commandPicker.exit();
    ui.composer.value = command;
    ui.composer.dispatchEvent(new Event("input"));
    await until(() => !commandPicker.isCatalogLoadingOpen());
    const offered = [...ui.composerForm.querySelectorAll(".command-entry strong")];
    offered.find((each) => each.textContent === command)?.click();
  };

  afterDrawing((element) => {
    for (const pill of element.querySelectorAll(".command-mention")) {
      pill.role = "button";
      pill.tabIndex = 0;
      pill.onclick = () => start(pill.textContent);
      pill.onkeyup = (event) => ["Enter", " "].includes(event.key) && pill.click();
    }
  });
}

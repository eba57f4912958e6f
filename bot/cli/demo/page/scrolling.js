// Like Discord, stay at the newest message unless the reader has scrolled away from it.

let scrolledAway = false;
{
  const view = ui.timeline;
  let touched = 0;
  for (const event of ["wheel", "touchmove", "keydown", "pointermove"])
    view.addEventListener(event, (e) => {
      if (event !== "pointermove" || e.buttons) touched = Date.now();
    });
  view.addEventListener("scroll", () => {
    if (Date.now() - touched < 1000)
      scrolledAway = view.scrollHeight - view.scrollTop - view.clientHeight > 40;
  });
  document.addEventListener("submit", () => (scrolledAway = false), true);
  view.addEventListener("click", () => (scrolledAway = false), true);
  const sizes = new ResizeObserver(() => scrolledAway || (view.scrollTop = view.scrollHeight));
  sizes.observe(view);
  sizes.observe(ui.messageList);
}

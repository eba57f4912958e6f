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
  const follow = () => scrolledAway || (view.scrollTop = view.scrollHeight);
  // simcord scrolls to some older message when the viewer changes.
  const { ready } = timeline;
  timeline.ready = () => {
    ready();
    follow();
  };
  // A picture that is loading keeps the height of the one before it. Its growth would push an
  // open menu out of view for a moment, and that closes it.
  const heights = new Map();
  afterDrawing((element) => {
    const picture = element.querySelector(".attachment-image"), id = element.dataset.messageId;
    if (!picture || picture.naturalHeight) return;
    picture.style.height = heights.get(id) ?? "240px"; // a card's, on a phone
    picture.onload = () => {
      picture.style.height = "";
      heights.set(id, `${picture.getBoundingClientRect().height}px`);
    };
    follow();
  });
  const sizes = new ResizeObserver(follow);
  sizes.observe(view);
  sizes.observe(ui.messageList);
}

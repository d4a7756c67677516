// The cryptarithm board's surface. Python draws it; this passes clicks and keys back.

const KEYS = /^(\p{L}|\d|Arrow\w+|Backspace|Delete)$/u;

export default {
  render({ model, el }) {
    const surface = add(el, "div", { class: "puzzle-board", tabindex: 0, role: "application" });
    surface.toggleAttribute("data-takes-keys");
    surface.setAttribute("aria-label", "Cryptarithm. Type a letter, and then its digit.");
    const picture = add(surface, "div");
    const caption = add(surface, "div", { role: "status" }); // it stays, so that it is read aloud
    const show = () => {
      picture.innerHTML = model.get("html");
      caption.replaceChildren(picture.querySelector(".puzzle-note"));
    };
    model.on("change:html", show);
    // On pointerdown, because a click is lost if Python redraws while the button is down.
    surface.addEventListener("pointerdown", (event) => {
      const key = event.target.closest("[data-key]")?.dataset.key;
      if (key && event.button === 0) model.send(key);
    });
    surface.addEventListener("click", (event) => {
      const key = event.target.closest("[data-key]")?.dataset.key;
      if (key && !event.detail) model.send(key); // from a screen reader, with no pointer
    });
    picture.addEventListener("mousedown", (event) => {
      event.preventDefault(); // a button that had the focus would lose it when it is redrawn
      surface.focus({ preventScroll: true });
    });
    surface.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !KEYS.test(event.key)) return;
      event.preventDefault();
      model.send(event.key);
    });
    for (const name of ["undo", "redo"]) surface.addEventListener(name, () => model.send(name));
    show();
    return watchKernel(model, el);
  },
};

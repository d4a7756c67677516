// A menu. It sends the label that is chosen, and null when it is about to be used, so that Python
// can bring the labels up to date.

export default {
  render({ model, el }) {
    const label = add(el, "label", { class: "puzzle-field" }, model.get("description"));
    const menu = add(label, "select", { "aria-label": model.get("description") });
    const showChoice = () => (menu.value = model.get("chosen"));
    const showLabels = () => {
      menu.replaceChildren();
      add(menu, "option", { value: "", disabled: "" }, "Choose…");
      for (const text of model.get("labels")) add(menu, "option", { value: text }, text);
      showChoice();
    };
    model.on("change:labels", showLabels);
    model.on("change:chosen", showChoice);
    // As soon as its widget is approached, so that the list is ready by the time that it opens.
    const refresh = ({ target, relatedTarget }) => {
      const widget = widgetAround(el);
      const entered = widget?.contains(target) && !widget.contains(relatedTarget);
      if ((entered || target === menu) && !el.closest("[inert]")) model.send({ label: null });
    };
    const listening = new AbortController();
    for (const name of ["pointerover", "focusin"]) {
      document.addEventListener(name, refresh, { signal: listening.signal });
    }
    menu.addEventListener("change", () => {
      model.send({ label: menu.value });
      showChoice(); // until Python agrees
    });
    showLabels();
    hearPythonAfterSlowStart(model);
    return () => listening.abort();
  },
};

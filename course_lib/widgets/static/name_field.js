// A box for a name, and a Save button. The button and Enter both send the name as it stands.

export default {
  render({ model, el }) {
    const field = add(el, "div", { class: "puzzle-field" });
    const label = add(field, "label", { class: "puzzle-field" }, "Name");
    const input = add(label, "input", { type: "text", placeholder: "to save it under" });
    const title = "Save under this name, now and at every change";
    const button = add(field, "button", { type: "button", class: "jupyter-button", title }, "Save");
    const save = () => model.send({ name: input.value });
    const show = () => (input.value = model.get("value"));
    button.addEventListener("click", save);
    input.addEventListener("keydown", ({ key, shiftKey, isComposing }) => {
      if (key === "Enter" && !shiftKey && !isComposing) save();
    });
    model.on("change:value", show);
    show();
    hearPythonAfterSlowStart(model);
  },
};

// A button that sends a file to Python. A picture that is too large for one message is scaled down
// first, and any other large file is cut (Python then refuses it as too large).

const PIXELS = 1000; // along the longer side

async function smaller(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, PIXELS / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export default {
  render({ model, el }) {
    const look = { type: "button", class: "jupyter-button", title: model.get("purpose") };
    const button = add(el, "button", look, model.get("description"));
    const input = add(el, "input", { type: "file", hidden: "" });
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      const [file] = input.files;
      const cut = () => file.slice(0, MAX_BYTES);
      const content = file.size > MAX_BYTES ? await smaller(file).catch(cut) : file;
      model.send({ name: file.name }, undefined, [await content.arrayBuffer()]);
      input.value = ""; // so that the same file can be chosen again
    });
    return watchKernel(model, el);
  },
};

// Put in front of each of the other scripts. It keeps a widget's keys away from the notebook, and
// stops a widget whose kernel has gone.
//
// A widget is an element of class puzzle-app or puzzle-grid. Its surface is the visible element
// in it that has the attribute data-takes-keys. The surface gets the events "undo" and "redo".

const MAX_BYTES = 8e6; // Jupyter drops the connection at a message of 10 MB, and tells nobody
const STOPPED =
  "This widget has stopped, because Python was restarted or shut down. " +
  "Run its cell again, after the cells above it.";
const OFFLINE =
  "This widget has lost contact with Python, and takes no input. " +
  "If it does not come back, start Jupyter and run its cell again.";

function add(parent, tag, attributes = {}, text = "") {
  const child = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return parent.appendChild(child);
}

const widgetAround = (node) =>
  node.closest?.(".puzzle-app:not(.puzzle-app *)") ?? node.closest?.(".puzzle-grid");
const surfaceOf = (widget) =>
  [...widget.querySelectorAll("[data-takes-keys]")].find(
    (each) => each.offsetParent && !each.closest("[inert]"),
  );

// ---- Keys

// By keyCode, because on a Greek or Russian keyboard Ctrl+Z has another `key`.
function shortcutOf(event) {
  if (event.shiftKey && event.key === "Enter") return "run";
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  const letter = String.fromCharCode(event.keyCode);
  return { Z: event.shiftKey ? "redo" : "undo", Y: "redo", S: "save" }[letter];
}

// Space, Enter and Tab are for the button that has the focus.
const isForSurface = ({ key, ctrlKey, metaKey, altKey }) =>
  !(ctrlKey || metaKey || altKey) && /^(\S|Arrow.+|Home|End|Backspace|Delete)$/u.test(key);

function guardKey(event, widget) {
  const { target } = event;
  const [shortcut, surface] = [shortcutOf(event), surfaceOf(widget)];
  const forNotebook = shortcut === "run" || shortcut === "save";
  // In JupyterLab `x` cuts a cell and `d d` deletes it. This attribute turns those shortcuts off,
  // but only on the focused element itself, so it is set key by key.
  if (target !== document.body) target.toggleAttribute("data-lm-suppress-shortcuts", !forNotebook);
  if (shortcut === "undo" || shortcut === "redo") {
    event.preventDefault(); // the browser's own undo would take back the last typing in any cell
    event.stopPropagation();
    if (!target.matches("[type=text]")) surface?.dispatchEvent(new Event(shortcut));
  } else if (surface && target.matches("button, body") && isForSurface(event)) {
    event.preventDefault();
    event.stopPropagation();
    surface.focus({ preventScroll: true }); // first, or the notebook would take the focus
    surface.dispatchEvent(new KeyboardEvent("keydown", event));
  }
}

function guardPage() {
  let inUse; // a button that is disabled or hidden drops the focus, but its widget keeps the keys
  const listen = (name, action) => window.addEventListener(name, action, true);
  listen("focusin", ({ target }) => (inUse = widgetAround(target)));
  listen("pointerdown", ({ target }) => {
    inUse = widgetAround(target);
    if (inUse && !inUse.hasAttribute("tabindex")) inUse.tabIndex = -1; // its margins take the focus
  });
  listen("click", ({ target, detail }) => {
    const widget = detail && target.closest?.("button") && widgetAround(target);
    if (widget) surfaceOf(widget)?.focus({ preventScroll: true });
  });
  listen("keydown", (event) => {
    const widget = event.target === document.body ? inUse : widgetAround(event.target);
    if (widget) guardKey(event, widget);
  });
}

// ---- The kernel

function showStopped(widget, words) {
  widget.querySelector(":scope > .puzzle-stopped")?.remove();
  for (const part of widget.children) part.inert = Boolean(words);
  const look = { class: "puzzle-note hint puzzle-stopped", role: "alert" };
  if (words) widget.prepend(add(widget, "div", look, words));
}

// If a script takes over 2 seconds to load, as it may on a slow computer, anywidget 0.11 draws the
// widget but drops all that Python ever sends it. Then go round anywidget, and ask for the state.
function hearPythonAfterSlowStart(model) {
  const repair = async (inner) => {
    try {
      await inner._handle_comm_msg?.({ content: { data: {} } }); // an empty message, as a test
    } catch {
      const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(inner));
      inner.comm?.on_msg(ipywidgets._handle_comm_msg.bind(inner));
      inner.comm?.send({ method: "request_state" }, {});
    }
  };
  model.on("change:_probe", (inner) => inner && repair(inner)); // only events give the inner model
  model.set("_probe", true);
}

// Stop the widget round `el` when its kernel goes. Returns a function that ends the watch.
function watchKernel(model, el) {
  hearPythonAfterSlowStart(model);
  const kernel = model.widget_manager?.kernel;
  let [gone, shown] = [false, ""];
  const update = () => {
    const widget = widgetAround(el.firstElementChild ?? el);
    const offline = kernel && kernel.connectionStatus !== "connected";
    gone ||= el.classList.contains("jupyter-widgets-disconnected") || kernel?.isDisposed;
    gone ||= /starting|terminating|dead/.test(kernel?.status); // ipywidgets misses a crash
    const words = gone ? STOPPED : offline ? OFFLINE : "";
    if (widget && words !== shown) showStopped(widget, (shown = words));
  };
  const names = kernel ? ["statusChanged", "connectionStatusChanged", "disposed"] : [];
  const signals = names.map((name) => kernel[name]);
  for (const signal of signals) signal.connect(update);
  model.on("comm_live_update", update);
  const arrival = new ResizeObserver(() => requestAnimationFrame(update)); // `el` is not yet placed
  arrival.observe(el);
  return () => {
    arrival.disconnect();
    for (const signal of signals) signal.disconnect(update);
  };
}

// ---- Once for the page, however many widgets it holds

if (!window.puzzlePageIsGuarded) guardPage();
window.puzzlePageIsGuarded = true;

// anywidget would load the style sheet anew for each widget, and so restyle the whole notebook.
const styles =
  document.getElementById("puzzle-style") ?? add(document.head, "style", { id: "puzzle-style" });
if (styles.textContent !== STYLE) styles.textContent = STYLE;

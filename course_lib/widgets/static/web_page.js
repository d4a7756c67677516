// A small browser. It shows a page in a sandboxed frame, and carries each request to Python.
// A request is { method, url, headers, body }, and a response { status, url, headers, body }.

// This function is sent into the frame, where it takes over forms, links and fetch.
function insideFrame(site) {
  async function ask(request, opens) {
    const { port1, port2 } = new MessageChannel();
    const { method, url } = request;
    const [headers, body] = [[...request.headers], await request.arrayBuffer()];
    parent.postMessage({ request: { method, url, headers, body }, opens }, "*", [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  function submit(form, button) {
    const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const url = new URL(setting("action"), document.baseURI);
    const fields = new FormData(form, button);
    const text = new URLSearchParams(fields);
    const body = setting("enctype") === "multipart/form-data" ? fields : text;
    const posts = setting("method").toLowerCase() === "post";
    if (!posts) url.search = text;
    ask(new Request(url, posts ? { method: "POST", body } : {}), true);
  }

  HTMLFormElement.prototype.submit = function () {
    submit(this);
  };
  addEventListener("submit", (event) => {
    if (!event.defaultPrevented) submit(event.target, event.submitter);
    event.preventDefault();
  });
  addEventListener("click", (event) => {
    const href = event.target.closest("a[href]")?.getAttribute("href");
    if (href === undefined || event.defaultPrevented) return;
    event.preventDefault();
    if (href.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
    else ask(new Request(href), true);
  });
  const fetchOutside = window.fetch;
  window.fetch = async (...details) => {
    const request = new Request(...details);
    if (new URL(request.url).origin !== site) return fetchOutside(request);
    const { body, status, headers } = await ask(request, false);
    return new Response(body.byteLength ? body : null, { status: parseInt(status), headers });
  };
}

const typeOf = (response) => new Headers(response.headers).get("content-type") ?? "";

function dataUrl(response) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([response.body], { type: typeOf(response) }));
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

class Browser {
  constructor(model, el) {
    this.model = model;
    this.site = model.get("site");
    this.waiting = new Map(); // what to do with each response, by its request's id
    const bar = add(el, "div", { class: "pw-bar" });
    this.address = add(add(bar, "label", {}, "Address "), "input", { type: "text" });
    this.status = add(bar, "code", { role: "status" });
    this.frame = add(el, "div", { class: "pw-frame" });
    this.address.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter" && !shiftKey) this.visit(this.address.value.trim());
    });
    model.on("msg:custom", (response, [body]) => {
      const bytes = body.buffer.slice(body.byteOffset, body.byteOffset + body.byteLength);
      this.waiting.get(response.id)?.({ ...response, body: bytes });
      this.waiting.delete(response.id);
    });
  }

  ask({ body = new ArrayBuffer(0), method = "GET", headers = [], url }, opens = false) {
    if (body.byteLength > MAX_BYTES) {
      return { status: "413 TOO LARGE FOR A NOTEBOOK", url, headers: [], body: new ArrayBuffer(0) };
    }
    const id = Math.random().toString(36);
    this.model.send({ id, method, url, headers, opens }, undefined, [body]);
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  isOurs = (url) => url.startsWith(`${this.site}/`);

  visit(path) {
    return this.open({ method: "GET", url: `${this.site}/${path.replace(/^\//, "")}` });
  }

  async open(request) {
    if (!this.isOurs(request.url)) {
      this.status.textContent = "Only the app's own pages open here.";
      return;
    }
    const asked = `${request.method} ${request.url.slice(this.site.length)}`;
    this.status.textContent = `${asked} …`;
    this.newest = request;
    const response = await this.ask(request, true);
    const page = await this.pageOf(response);
    if (request !== this.newest) return;
    this.address.value = response.url.slice(this.site.length);
    this.status.textContent = `${asked} → ${response.status}`;
    this.show(page);
  }

  // The response as a document that needs nothing more from the app. DOMParser runs no script.
  async pageOf(response) {
    const [type, text] = [typeOf(response), new TextDecoder().decode(response.body)];
    const page = new DOMParser().parseFromString(type.includes("html") ? text : "", "text/html");
    if (type.startsWith("image/")) add(page.body, "img", { src: await dataUrl(response) });
    else if (!type.includes("html")) add(page.body, "pre", {}, text);
    for (const part of page.querySelectorAll("img[src], script[src], link[href]")) {
      const name = part.matches("link") ? "href" : "src";
      const address = [part.getAttribute(name), response.url];
      const url = URL.canParse(...address) ? new URL(...address).href : "";
      if (this.isOurs(url)) part.setAttribute(name, await dataUrl(await this.ask({ url })));
    }
    const bridge = add(page.head, "script", {}, `(${insideFrame})("${this.site}")`);
    page.head.prepend(add(page.head, "base", { href: response.url }), bridge);
    return page;
  }

  // A new frame each time, so that the Back button of the real browser has nothing to remember.
  show(page) {
    const hadFocus = this.frame.contains(document.activeElement);
    this.frame.replaceChildren();
    const frame = add(this.frame, "iframe", {
      title: "The running page",
      sandbox: "allow-forms allow-scripts allow-modals", // no way into the notebook or its server
      srcdoc: `<!doctype html>${page.documentElement.outerHTML}`,
    });
    if (hadFocus) frame.focus();
  }

  async hear({ source, data, ports }) {
    if (!source || source !== this.frame.firstChild?.contentWindow || !data?.request) return;
    if (!this.model.get("running")) return;
    if (data.opens) this.open(data.request);
    else if (this.isOurs(data.request.url)) ports[0].postMessage(await this.ask(data.request));
  }
}

export default {
  render({ model, el }) {
    const browser = new Browser(model, el);
    const hear = (event) => browser.hear(event);
    const update = () => {
      for (const part of el.children) part.inert = !model.get("running");
      if (model.get("running") || !browser.newest) browser.visit("/");
    };
    window.addEventListener("message", hear);
    model.on("change:running", update);
    update();
    const unwatch = watchKernel(model, el);
    return () => {
      window.removeEventListener("message", hear);
      unwatch();
    };
  },
};

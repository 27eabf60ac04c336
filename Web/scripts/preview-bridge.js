// Runs first in every previewed page. It points the page's own calls to `localhost` at the preview, and tells the ILS
// app around it the page's address, its errors and the element that the user picks.
(() => {
  const { port, parent: host = "" } = document.currentScript?.dataset ?? {};
  // A framework that takes over the whole document expects only its own elements.
  document.currentScript?.remove();
  const ERROR_LIMIT = 5;

  /**
   * @param {string | URL} address
   * @returns {string | URL}
   */
  const throughPreview = (address) => {
    const url = Object.assign(document.createElement("a"), { href: String(address) });
    const isOwn = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", location.hostname].includes(url.hostname);
    if (!isOwn || url.port !== port) return address;
    const origin = url.protocol.startsWith("ws") ? location.origin.replace("http", "ws") : location.origin;
    return origin + url.pathname + url.search;
  };
  for (const name of ["WebSocket", "EventSource"]) {
    /** @type {ProxyHandler<typeof WebSocket>} */
    const handler = {
      construct: (type, [address, ...rest], made) => Reflect.construct(type, [throughPreview(address), ...rest], made),
    };
    Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name), handler));
  }
  globalThis.fetch = new Proxy(fetch, {
    apply: (call, self, [input, ...rest]) =>
      Reflect.apply(call, self, [input instanceof Request ? input : throughPreview(input), ...rest]),
  });
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply: (open, self, [method, address, ...rest]) =>
      Reflect.apply(open, self, [method, throughPreview(address), ...rest]),
  });

  const phoneApp = Reflect.get(globalThis, "webkit")?.messageHandlers?.ils;
  if (phoneApp ? top !== window : parent === window || parent !== top) return;
  const state = { errors: /** @type {string[]} */ ([]), element: "", isPicking: false, path: "" };

  /** @param {boolean} [hasPicked] */
  const report = (hasPicked = false) => {
    state.path = location.pathname + location.search + location.hash;
    const errors = state.errors.length ? ["Console errors:", ...state.errors] : [];
    const text = [state.element, ...errors].filter(Boolean).join("\n")
      .replaceAll(location.origin, `http://localhost:${port}`);
    const message = { ils: "report", path: state.path, text, errors: state.errors.length, hasPicked };
    if (phoneApp) phoneApp.postMessage(message);
    else parent.postMessage(message, host);
  };

  /** @param {unknown[]} values */
  const noteError = (...values) => {
    const line = `- ${values.map(describe).join(" ").slice(0, 500)}`;
    if (state.errors.includes(line)) return;
    state.errors = [...state.errors, line].slice(-ERROR_LIMIT);
    report();
  };

  /**
   * @param {unknown} value
   * @returns {string}
   */
  const describe = (value) => {
    // Safari's stack does not start with the message.
    const frames = value instanceof Error ? value.stack?.split("\n").filter((line) => line.includes("://")) : null;
    if (frames) return [String(value), ...frames.slice(0, 3)].join("\n");
    try {
      return typeof value === "object" ? JSON.stringify(value) : String(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  };

  /**
   * @param {Element | null} element
   * @param {number} depth
   * @returns {string}
   */
  const selector = (element, depth) => {
    if (!element || element === document.body || depth === 0) return "";
    if (element.id) return `${element.localName}#${element.id}`;
    const own = [element.localName, ...[...element.classList].slice(0, 2)].join(".");
    return [selector(element.parentElement, depth - 1), own].filter(Boolean).join(" > ");
  };

  console.error = new Proxy(console.error, {
    apply: (log, self, values) => (noteError(...values), Reflect.apply(log, self, values)),
  });
  addEventListener("error", ({ target, error, message }) => {
    const address = target instanceof Element && (target.getAttribute("src") ?? target.getAttribute("href"));
    noteError(address ? `Failed to load ${address}` : error ?? message);
  }, true);
  addEventListener("unhandledrejection", ({ reason }) => noteError("Unhandled rejection:", reason));
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || !data?.ils) return;
    state.isPicking = data.ils === "pick";
    if (data.ils !== "forget") return;
    Object.assign(state, { errors: [], element: "" });
    report();
  });
  // While picking, the page sees nothing of the tap. A disabled button gets no click, so the pointer's release counts.
  let ignoresUntil = 0;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "touchend", "click"]) {
    addEventListener(type, (event) => {
      if (!state.isPicking && (Date.now() > ignoresUntil || type === "pointerdown")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const [element] = event.composedPath();
      if (type !== "pointerup" || !state.isPicking || !(element instanceof Element)) return;
      state.element = `Element: ${selector(element, 4)}\n${element.outerHTML.replace(/\s+/g, " ").slice(0, 600)}`;
      [state.isPicking, ignoresUntil] = [false, Date.now() + 400];
      report(true);
    }, true);
  }
  setInterval(() => state.path === location.pathname + location.search + location.hash || report(), 300);
  report();
})();

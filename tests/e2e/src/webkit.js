// A bare WebKitGTK browser, which GJS runs for WebKit's driver. That driver has no BiDi, so this
// answers the few BiDi commands that the harness needs, on a loopback socket of its own.

const { imports, print } = /** @type {any} */ (globalThis);
Object.assign(imports.gi.versions, { Gdk: "3.0", GdkX11: "3.0", Gtk: "3.0", Soup: "3.0", WebKit2: "4.1" });
const { Gdk, GLib, Gtk, Soup, WebKit2: WebKit } = imports.gi;
const { ALL_FRAMES } = WebKit.UserContentInjectedFrames;
// Gives displays their X11 methods.
void imports.gi.GdkX11;

/** Runs in every page, and passes its errors on. */
const REPORT_ERRORS = `{
  const report = (text) => webkit.messageHandlers.error.postMessage(text);
  console.error = (...parts) => report(parts.join(" "));
  addEventListener("error", (event) => report(event.message));
}`;

/** Safari's scroll bars are out of the way, and GTK's would take the clicks along an edge. */
const NO_SCROLL_BARS = "* { scrollbar-width: none }";

Gtk.init(null);
const display = Gdk.Display.get_default();

const profile = `${GLib.get_tmp_dir()}/profile`;
const context = WebKit.WebContext.new_with_website_data_manager(
  new WebKit.WebsiteDataManager({ base_data_directory: profile, base_cache_directory: profile }),
);
context.set_preferred_languages(["en-US"]);

const settings = new WebKit.Settings({ hardware_acceleration_policy: WebKit.HardwareAccelerationPolicy.NEVER });
// Safari has `navigator.storage`, and WebKitGTK leaves it off.
const features = WebKit.Settings.get_all_features();
for (let index = 0; index < features.get_length(); index++) {
  const feature = features.get(index);
  if (feature.get_identifier().startsWith("StorageAPI")) settings.set_feature_enabled(feature, true);
}

const tabs = new Gtk.Stack();
const frame = new Gtk.Window({ child: tabs });
frame.show_all();

/** @type {any} The harness's socket. */
let socket = null;
/** @type {Map<number, any>} */
const preloads = new Map();
let lastPreload = 0;
let downloadFolder = "";

/** @param {object} message */
const send = (message) => socket?.send_text(JSON.stringify(message));

/**
 * @param {string} method
 * @param {object} params
 */
const announce = (method, params) => send({ type: "event", method, params });

/** @param {string} source */
function addPreload(source) {
  const script = WebKit.UserScript.new(source, ALL_FRAMES, WebKit.UserScriptInjectionTime.START, null, null);
  preloads.set(++lastPreload, script);
  for (const tab of tabs.get_children()) tab.user_content_manager.add_script(script);
  return lastPreload;
}

/** @param {number} id */
function removePreload(id) {
  for (const tab of tabs.get_children()) tab.user_content_manager.remove_script(preloads.get(id));
  preloads.delete(id);
}

function newTab() {
  const content = new WebKit.UserContentManager();
  const tab = new WebKit.WebView({
    is_controlled_by_automation: true,
    settings,
    user_content_manager: content,
    visible: true,
    web_context: context,
  });
  for (const script of preloads.values()) content.add_script(script);
  content.add_style_sheet(WebKit.UserStyleSheet.new(NO_SCROLL_BARS, ALL_FRAMES, WebKit.UserStyleLevel.USER, null, null));

  /** @type {Record<string, (text: string) => void>} What a page may post to `webkit.messageHandlers`. */
  const handlers = {
    error: (text) => announce("log.entryAdded", { level: "error", text }),
    screenshot: (path) =>
      Gdk.pixbuf_get_from_window(frame.window, 0, 0, ...frame.get_size()).savev(path, "png", [], []),
    show() {
      tabs.set_visible_child(tab);
      tab.grab_focus();
      frame.present();
    },
  };
  for (const [name, handle] of Object.entries(handlers)) {
    content.register_script_message_handler(name);
    on(content, `script-message-received::${name}`, (message) => handle(message.get_js_value().to_string()));
  }
  on(tab, "close", () => tab.destroy());
  on(tab, "create", newTab);
  // An open menu would take all input.
  on(tab, "context-menu", () => true);
  tabs.add(tab);
  handlers.show("");
  return tab;
}

/**
 * @param {any} source
 * @param {string} signal
 * @param {(...details: any[]) => unknown} handle
 */
function on(source, signal, handle) {
  source.connect(signal, /** @param {any[]} all */ (...all) => handle(...all.slice(1)));
}

on(context, "automation-started", (session) => {
  const application = new WebKit.ApplicationInfo();
  application.set_name("WebKit");
  session.set_application_info(application);
  on(session, "create-web-view", newTab);
});

on(context, "download-started", (download) => {
  let status = "complete";
  on(download, "decide-destination", (name) => (download.set_destination(`${downloadFolder}/${name}`), true));
  on(download, "failed", () => void (status = "canceled"));
  on(download, "finished", () =>
    announce("browsingContext.downloadEnd", { status, filepath: download.get_destination() }),
  );
});

/**
 * The nearest that GTK has: it scales by whole numbers only.
 * @param {{ viewport: { width: number, height: number }, devicePixelRatio: number }} params
 */
function setViewport({ viewport, devicePixelRatio }) {
  display.set_window_scale(Math.ceil(devicePixelRatio));
  frame.resize(viewport.width, viewport.height);
}

/**
 * Works the X server's own mouse, and waits until the page has had the event.
 * @param {string} command for xdotool
 */
async function useMouse(command) {
  GLib.spawn_command_line_sync(`xdotool ${command}`);
  display.sync();
  await new Promise((done) => GLib.idle_add(GLib.PRIORITY_LOW, () => void done(null)));
  await new Promise((done) => tabs.visible_child.evaluate_javascript("0", -1, null, null, null, done));
}

/** Takes that mouse off the page, where it would compete with the driver's. */
const parkMouse = () => useMouse("mousemove 9999 9999");

/** @param {{ actions: { actions: { type: string, x: number, y: number, button: number }[] }[] }} params */
async function performActions({ actions: [mouse] }) {
  const scale = frame.scale_factor;
  for (const { type, x, y, button } of mouse.actions) {
    if (type === "pointerMove") await useMouse(`mousemove ${Math.floor(x * scale)} ${Math.floor(y * scale)}`);
    else await useMouse(`${type === "pointerDown" ? "mousedown" : "mouseup"} ${button + 1}`);
  }
  await parkMouse();
}

/** @type {Record<string, (params: any) => object | void>} */
const commands = {
  "browser.setDownloadBehavior": ({ downloadBehavior }) => void (downloadFolder = downloadBehavior.destinationFolder),
  "browsingContext.setViewport": setViewport,
  "input.performActions": performActions,
  "script.addPreloadScript": ({ functionDeclaration }) => ({ script: addPreload(`(${functionDeclaration})()`) }),
  "script.removePreloadScript": ({ script }) => removePreload(script),
  "session.status": () => {},
  "session.subscribe": () => (addPreload(REPORT_ERRORS), parkMouse()),
};

/** @param {{ id: number, method: string, params: object }} command */
async function answer({ id, method, params }) {
  try {
    send({ type: "success", id, result: (await commands[method](params)) ?? {} });
  } catch (error) {
    send({ type: "error", id, message: String(error) });
  }
}

const server = new Soup.Server();
server.add_websocket_handler(null, null, null, /** @param {any[]} details */ (...details) => {
  socket = details[3];
  socket.max_incoming_payload_size = 0;
  on(socket, "message", (_, bytes) => answer(JSON.parse(new TextDecoder().decode(bytes.toArray()))));
});
server.listen_local(0, Soup.ServerListenOptions.IPV4_ONLY);
print(`BiDi is on port ${server.get_uris()[0].get_port()}`);

context.set_automation_allowed(true);
Gtk.main();

// Starts the wasm program that this worker is named after.

/* global wasm_bindgen */
importScripts(`./${self.name}.js`);
// Unlike a rejection, a reported error reaches the page, which can then say what went wrong.
// @ts-expect-error The imported script declares it.
wasm_bindgen({ module_or_path: `./${self.name}_bg.wasm` }).catch(reportError);

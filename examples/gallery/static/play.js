// Runs a demo in a frame that never has the focus, because Ebitengine swallows every key and touch
// that reaches it. This page passes on the keys that the demo lists, and makes a button of each.
"use strict";

const frame = document.querySelector("iframe"), note = document.getElementById("note"), bar = document.getElementById("keys");

const held = new Set(); // the codes of the keys that are down
let early = [];         // what was typed while the demo loaded; null once it runs
const maxEarly = 64;

const buttonFor = code => [...bar.children].find(button => button.value === code);

// send presses or releases a key, and reports whether the demo took it.
function send(code, down) {
  if (early) {
    early = [...early, [code, down]].slice(-maxEarly);
    return false;
  }
  if (down ? !buttonFor(code) : !held.has(code)) return false;
  if (down !== held.has(code)) {
    held[down ? "add" : "delete"](code);
    buttonFor(code)?.classList.toggle("down", down);
    frame.contentDocument.querySelector("canvas").dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", {code, key: code}));
  }
  return true;
}

addEventListener("keydown", event => {
  const activates = event.code === "Enter" ? "a, button" : event.code === "Space" && "button";
  if (event.ctrlKey || event.altKey || event.metaKey || activates && event.target.matches(activates)) return;
  if (send(event.code, true)) event.preventDefault();
});
addEventListener("keyup", event => send(event.code, false));
addEventListener("blur", () => held.forEach(code => send(code, false)));

// Each finger holds the key that it came down on, even if the buttons change under it.
const fingers = new Map();
bar.onpointerdown = event => {
  const code = event.button === 0 && event.target.closest("button")?.value;
  if (code && send(code, true)) fingers.set(event.pointerId, code);
};
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, event => {
    if (fingers.has(event.pointerId)) send(fingers.get(event.pointerId), false);
    fingers.delete(event.pointerId);
  });
}
bar.onmousedown = bar.oncontextmenu = event => event.preventDefault(); // A focused button would take Space.
bar.onclick = event => {
  const code = event.detail === 0 && !event.pointerType && event.target.closest("button")?.value; // by keyboard
  if (code && send(code, true)) send(code, false);
};

// showDemo is told the demo's keys and the height that it needs, by examples/internal/paint.
function showDemo(keys, leastHeight) {
  frame.style.minHeight = leastHeight + "px";
  while (bar.children.length > keys.length) bar.lastChild.remove();
  keys.forEach(({code, name, does}, i) => {
    const button = bar.children[i] ?? bar.appendChild(document.createElement("button"));
    button.value = code;
    button.classList.toggle("down", held.has(code));
    button.replaceChildren(Object.assign(document.createElement("kbd"), {textContent: name}), " " + does);
  });
  const typed = early ?? [];
  early = null;
  setTimeout(() => typed.forEach(([code, down]) => send(code, down))); // Go is on the stack until then.
}

function fail(message) {
  note.textContent = message;
  note.hidden = false;
  frame.hidden = bar.hidden = true;
}

async function run(stage) {
  stage.showDemo = showDemo;
  const canvas = stage.HTMLCanvasElement.prototype, {getContext} = canvas;
  canvas.focus = () => {}; // Ebitengine would take it at each key.
  // Ebitengine has no use for multisampling, and without a GPU it halves the frame rate.
  canvas.getContext = function (type, options) { return getContext.call(this, type, {...options, antialias: false}); };
  const go = new stage.Go();
  go.exit = code => fail(`The demo stopped, with exit code ${code}. The browser's console says why.`);
  const {instance} = await stage.WebAssembly.instantiateStreaming(stage.fetch(frame.dataset.program), go.importObject);
  note.hidden = true;
  await go.run(instance);
}

if (!window.WebAssembly || !document.createElement("canvas").getContext("webgl2")) {
  fail("This demo needs WebGL 2 and WebAssembly, and this browser has one of them missing or turned off. " +
    "Turn on graphics acceleration, try another browser, or run the demo in a window; its source page has the command.");
} else {
  frame.onload = () => run(frame.contentWindow).catch(error => {
    fail("The demo could not be run: " + error);
    console.error(error);
  });
  frame.srcdoc = `<!doctype html><script src="wasm_exec.js"></script><body style="background: #0f121b !important">`;
}

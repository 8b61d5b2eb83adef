// A hidden field takes the player's text, so that dead keys, input methods and a phone's keyboard work as on any page.
// What it gets goes to `input.js` as the events "oxel-text", "oxel-compose" and "oxel-backspace" of the window.

// A phone's Backspace has no key event, and an empty field would not tell of it.
const FILLER = " ";

// The game edits with these, so they must not move the hidden field's caret or focus.
const EDITING_KEYS = /^(Arrow|Page|Home|End|Backspace|Delete|Tab|Enter|NumpadEnter)/;

let field;
let selected = "";

export function showField(x, y, selection) {
  field ??= makeField();
  selected = selection;
  Object.assign(field.style, { left: `${x / devicePixelRatio}px`, top: `${y / devicePixelRatio}px` });
  if (!field.isConnected) {
    document.body.append(field);
    reset();
  }
  if (document.activeElement !== field && document.hasFocus()) {
    field.focus({ preventScroll: true });
  }
}

export function hideField() {
  if (field?.isConnected) {
    // Removing it fires events, which the game cannot take in the middle of a frame.
    queueMicrotask(() => field.remove());
  }
}

function send(name, detail) {
  queueMicrotask(() => dispatchEvent(new CustomEvent(`oxel-${name}`, { detail })));
}

function reset() {
  field.value = FILLER;
  field.setSelectionRange(FILLER.length, FILLER.length);
}

function commit() {
  if (field.value === "") {
    send("backspace");
  } else {
    send("text", field.value.startsWith(FILLER) ? field.value.slice(FILLER.length) : field.value);
  }
  reset();
}

function makeField() {
  const made = Object.assign(document.createElement("input"), { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  // Below 16 pixels, a phone zooms in on it.
  made.style.cssText = "position: fixed; width: 1px; height: 1px; padding: 0; border: 0; opacity: 0; font-size: 16px";
  const on = (type, handler) => made.addEventListener(type, handler);
  on("keydown", (event) => {
    const selectsAll = (event.ctrlKey || event.metaKey) && !event.altKey && event.key === "a";
    if (!event.isComposing && (selectsAll || EDITING_KEYS.test(event.code))) {
      event.preventDefault();
    }
  });
  on("input", (event) => event.isComposing || commit());
  on("compositionupdate", (event) => send("compose", event.data));
  on("compositionend", () => {
    send("compose", "");
    commit();
  });
  on("paste", (event) => {
    event.preventDefault();
    send("text", event.clipboardData.getData("text/plain"));
  });
  for (const type of ["copy", "cut"]) {
    on(type, (event) => {
      event.preventDefault();
      if (selected) {
        event.clipboardData.setData("text/plain", selected);
      }
    });
  }
  // A press elsewhere would take the focus, and a phone opens its keyboard only within the player's own event.
  addEventListener("mousedown", (event) => made.isConnected && event.preventDefault());
  addEventListener("touchend", () => {
    made.blur();
    made.focus({ preventScroll: true });
  });
  return made;
}

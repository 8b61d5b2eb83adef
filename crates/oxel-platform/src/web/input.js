// Runs a game's frames, and hands it what the player does.

// The browser keeps these keys, and those with Ctrl, so that a player can still reload, zoom and leave.
const BROWSER_KEYS = new Set(["F5", "F11", "F12"]);
const BROWSER_CTRL_KEYS = new Set(["KeyR", "KeyL", "KeyI", "KeyJ", "Equal", "Minus", "Digit0"]);

// A wheel's notch in pixels, in lines and in pages.
const NOTCH = [100, 3, 1];

const root = document.documentElement;
let player;
let wantsFullscreen = false;

export function play(game) {
  player = game;
  listenToKeys();
  listenToPointers();
  listenToFocus();
  listen(window, "beforeunload", (event) => player.askToClose() && event.preventDefault());
  listen(document, "fullscreenchange", () => player.fullscreen(document.fullscreenElement !== null));
  for (const type of ["keydown", "pointerup"]) {
    listen(window, type, enterFullscreen);
  }
  if (matchMedia("(pointer: coarse)").matches) {
    player.touchscreen();
  }
  runFrames();
}

export const languages = () => [...navigator.languages];

export function rumble(index, strength, seconds) {
  const effect = { duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength };
  for (const pad of gamepads().filter((pad) => pad && pad.index === (index ?? pad.index))) {
    pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}

export function setFullscreen(isOn) {
  wantsFullscreen = isOn;
  if (isOn) {
    enterFullscreen();
  } else if (document.fullscreenElement) {
    document.exitFullscreen();
  }
}

// A browser allows it only just after the player has done something, so the wish is kept until then.
async function enterFullscreen() {
  if (!wantsFullscreen || navigator.userActivation?.isActive === false) {
    return;
  }
  wantsFullscreen = false;
  // The game may be in the middle of a frame, and cannot take an event before that ends.
  await null;
  try {
    await root.requestFullscreen();
  } catch {
    oxelPage.guard(() => player.fullscreen(false));
  }
}

function listen(target, type, handler) {
  target.addEventListener(type, (event) => oxelPage.guard(() => handler(event)), { passive: false });
}

function runFrames() {
  let last;
  // The time in which the tab is hidden is not made up for.
  listen(document, "visibilitychange", () => (last = undefined));
  const frame = (now) => {
    const elapsed = now - (last ?? now);
    last = now;
    if (!document.hidden) {
      pollGamepads();
      const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
      if (!player.frame(elapsed, width, height, devicePixelRatio)) {
        player.end();
        setFullscreen(false);
        return oxelPage.showEnd();
      }
    }
    requestAnimationFrame((now) => oxelPage.guard(() => frame(now)));
  };
  requestAnimationFrame((now) => oxelPage.guard(() => frame(now)));
}

function listenToKeys() {
  for (const type of ["keydown", "keyup"]) {
    listen(window, type, (event) => {
      // A phone's keyboard gives no code, but names its Enter.
      const isKnown = player.key(event.code || (event.key === "Enter" ? "Enter" : ""), type === "keydown", event.repeat);
      const isBrowsers =
        event.target instanceof HTMLInputElement ||
        event.metaKey ||
        BROWSER_KEYS.has(event.code) ||
        (event.ctrlKey && BROWSER_CTRL_KEYS.has(event.code));
      if (isKnown && !isBrowsers) {
        event.preventDefault();
      }
    });
  }
  listen(window, "oxel-text", (event) => player.text(event.detail));
  listen(window, "oxel-compose", (event) => player.compose(event.detail));
  listen(window, "oxel-backspace", () => player.backspace());
}

function listenToPointers() {
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    listen(window, type, (event) => {
      if (type === "pointerdown") {
        // In an iframe, nothing else gives a touch the keyboard.
        window.focus();
      }
      const [x, y] = [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
      if (event.pointerType === "touch") {
        player.touch(event.pointerId, type, x, y);
      } else {
        player.mouse(x, y, event.buttons);
      }
    });
  }
  // A drag goes on outside the page, and its release is heard there.
  listen(root, "pointerdown", (event) => event.isTrusted && root.setPointerCapture(event.pointerId));
  listen(root, "pointerleave", (event) => event.pointerType !== "touch" && player.mouseLeft());
  listen(window, "contextmenu", (event) => event.preventDefault());
  // The middle button would start to scroll.
  listen(window, "mousedown", (event) => event.button === 1 && event.preventDefault());
  listen(window, "wheel", (event) => {
    event.preventDefault();
    // Firefox counts in lines only if the mode is read first.
    const notch = NOTCH[event.deltaMode];
    player.wheel(event.deltaX / notch, event.deltaY / notch);
  });
}

function listenToFocus() {
  let hasFocus = true;
  const setFocus = (now) => {
    if (now !== hasFocus) {
      hasFocus = now;
      player.focus(now);
    }
  };
  listen(window, "focus", () => setFocus(true));
  listen(window, "blur", () => setFocus(false));
  listen(document, "visibilitychange", () => setFocus(!document.hidden && document.hasFocus()));
}

let padCount = 0;

// On a pad of unknown layout an axis may be a pedal, which rests at one end. So each counts once it has been centred.
const centredAxes = new Set();

function axesOf({ id, index, mapping, axes }) {
  return axes.map((value, axis) => {
    const key = `${id} ${index} ${axis}`;
    if (mapping === "standard" || Math.abs(value) < 0.5) {
      centredAxes.add(key);
    }
    return centredAxes.has(key) ? value : 0;
  });
}

function gamepads() {
  try {
    return [...navigator.getGamepads()];
  } catch {
    // An iframe may forbid them, and a page without HTTPS has none.
    return [];
  }
}

function pollGamepads() {
  const pads = gamepads();
  padCount = Math.max(padCount, pads.length);
  for (let index = 0; index < padCount; index++) {
    const pad = pads[index];
    if (pad) {
      player.pad(index, Uint8Array.from(pad.buttons, (button) => button.pressed), Float32Array.from(axesOf(pad)));
    } else {
      player.unplug(index);
    }
  }
}

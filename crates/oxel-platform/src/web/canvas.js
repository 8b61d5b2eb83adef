// Draws a game's picture, and sets the page's title, icon and cursor.

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d", { alpha: false });
const unscaled = document.createElement("canvas");

function resize(target, width, height) {
  if (target.width !== width || target.height !== height) {
    Object.assign(target, { width, height });
  }
}

function toCanvas(bytes, width, height) {
  resize(unscaled, width, height);
  unscaled.getContext("2d").putImageData(new ImageData(bytes, width, height), 0, 0);
  return unscaled;
}

// Places are in physical pixels. The picture grows by a whole factor here, and the browser smooths it to its true
// size, so that pixel art stays even.
export function draw(bytes, width, height, left, top, scale, sharpness) {
  const factor = Math.ceil(sharpness - 1e-3);
  resize(canvas, width * factor, height * factor);
  if (factor === 1) {
    context.putImageData(new ImageData(bytes, width, height), 0, 0);
  } else {
    context.imageSmoothingEnabled = false;
    context.drawImage(toCanvas(bytes, width, height), 0, 0, canvas.width, canvas.height);
  }
  for (const [name, pixels] of Object.entries({ left, top, width: width * scale, height: height * scale })) {
    canvas.style[name] = `${pixels / devicePixelRatio}px`;
  }
}

export function imageUrl(bytes, width, height) {
  return toCanvas(bytes, width, height).toDataURL();
}

export function setTitle(title) {
  document.title = title;
}

export function setIcon(url) {
  document.querySelector("link[rel=icon]").href = url;
}

export function setCursor(css) {
  document.documentElement.style.cursor = css;
}

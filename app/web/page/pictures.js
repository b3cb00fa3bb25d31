const QUALITY = 0.85;

// Draws `source` on the canvas, at most `side` pixels long.
export function drawn(canvas, source, width, height, side) {
  const scale = Math.min(1, side / Math.max(width, height));
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

// Not with toBlob, which Android's Chrome puts off until it is idle, for seconds at times.
export function jpeg(canvas) {
  const letters = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

// The boxes are shares of the picture as Titusen has turned it.
// Where the `scoring` faces are given, only those are green.
export function markDice(canvas, dice, rotation = 0, scoring = null) {
  const { width, height } = canvas;
  const pen = canvas.getContext("2d");
  const theme = getComputedStyle(document.documentElement);
  const size = Math.max(width, height) / 26;
  for (const { label, box } of dice) {
    let [x, y, w, h] = box;
    for (let turned = 0; turned < rotation; turned += 90) [x, y, w, h] = [y, 1 - x - w, h, w];
    const sure = !scoring || scoring.includes(Number(label)) ? "--gain" : "--muted";
    pen.fillStyle = theme.getPropertyValue(label.endsWith("?") ? "--question" : sure);
    pen.strokeStyle = pen.fillStyle;
    pen.lineWidth = size / 10;
    pen.font = `bold ${size}px sans-serif`;
    pen.strokeRect(x * width, y * height, w * width, h * height);
    pen.fillRect(x * width, y * height - size, pen.measureText(label).width + size / 3, size);
    pen.fillStyle = theme.getPropertyValue("--ink");
    pen.fillText(label, x * width + size / 6, y * height - size / 7);
  }
}

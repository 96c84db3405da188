// Zooms and pans the map by drag, pinch, wheel and buttons, and tells a tap from a drag.

const CLOSEST = 1.6; // Screen pixels for one of the map's.
const NEAR = 0.9; // From this scale on, a badge is wide enough for a finger.
const FAR = 0.45; // Below this one, names cannot be read.
const SLOP = 8; // A finger may stray so far and still tap.

class Zoom {
  constructor(element, onTap) {
    this.element = element;
    this.centre = [shapes.width / 2, shapes.height / 2];
    this.level = 1; // 1 shows the whole map.
    this.pointers = new Map();
    element.onpointerdown = (event) => this.press(event);
    element.onclick = (event) => this.dragged || onTap(event.target, this.pointAt(event));
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    new ResizeObserver(() => this.settle()).observe(element.parentElement);
  }

  get box() {
    return this.element.getBoundingClientRect();
  }

  get wholeScale() {
    return Math.min(this.box.width / shapes.width, this.box.height / shapes.height);
  }

  get scale() {
    return this.wholeScale * this.level;
  }

  // Too far for whatever points at the map to tell one territory from the next.
  get isFar() {
    return this.scale < (matchMedia("(pointer: coarse)").matches ? NEAR - 0.01 : FAR);
  }

  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  allowed(level) {
    return clamp(level, 1, Math.max(2, CLOSEST / this.wholeScale));
  }

  settle() {
    if (!this.wholeScale) return;
    this.level = this.allowed(this.level);
    const view = [this.box.width / this.scale, this.box.height / this.scale];
    this.centre = [shapes.width, shapes.height].map((side, axis) => {
      const margin = Math.min(side, view[axis]) / 2;
      return clamp(this.centre[axis], margin, side - margin);
    });
    this.element.setAttribute(
      "viewBox",
      [...this.centre.map((n, axis) => n - view[axis] / 2), ...view].join(" "),
    );
    this.element.classList.toggle("zoomed", this.level > 1);
    this.element.classList.toggle("far", this.scale < FAR);
  }

  // What lies under `point`, on the screen, stays there.
  zoomBy(factor, point) {
    const { left, top, width, height } = this.box;
    const offset = point ? [point[0] - left - width / 2, point[1] - top - height / 2] : [0, 0];
    const before = this.scale;
    this.level = this.allowed(this.level * factor);
    this.centre = this.centre.map((n, axis) => n + offset[axis] / before - offset[axis] / this.scale);
    this.settle();
  }

  // On a small screen, comes close enough to read and tap what lies around a point of the map.
  approach(point) {
    if (this.level === 1 && !this.isFar) return;
    this.centre = point;
    this.level = Math.max(this.level, NEAR / this.wholeScale);
    this.settle();
  }

  showAll() {
    this.level = 1;
    this.settle();
  }

  press(event) {
    if (event.button) return;
    this.dragged = this.pointers.size > 0;
    this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  drag(event) {
    const [from, to] = [this.pointers.get(event.pointerId), [event.clientX, event.clientY]];
    if (!from || (!this.dragged && distance(from, to) < SLOP)) return;
    this.dragged = true;
    this.pointers.set(event.pointerId, to);
    const other = [...this.pointers.values()].find((point) => point !== to);
    if (other) return this.zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    this.centre = this.centre.map((n, axis) => n - (to[axis] - from[axis]) / this.scale);
    this.settle();
  }

  // Over the whole map a plain wheel scrolls the page. A trackpad's pinch comes with Ctrl.
  wheel(event) {
    if (this.level === 1 && !event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 120), [event.clientX, event.clientY]);
  }
}

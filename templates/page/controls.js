// Moves through the steps by buttons, keys and the slider, or plays them one after another.

const PAUSE = { battles: 1900, other: 1100 }; // Milliseconds on each step.

class Controls {
  constructor(onStep) {
    this.onStep = onStep;
    this.index = steps.length - 1;
    const actions = {
      first: () => this.goTo(0, "jump"),
      back: () => this.goTo(this.index - 1, "jump"),
      play: () => this.play("jump"),
      pause: () => this.goTo(this.index),
      forward: () => this.goTo(this.index + 1, "jump"),
      last: () => this.goTo(steps.length - 1, "jump"),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    byId("slider").max = steps.length - 1;
    byId("slider").oninput = ({ target }) => this.goTo(Number(target.value));
    byId("slider").onchange = () => this.goTo(this.index, "jump");
    const keys = {
      Home: actions.first,
      End: actions.last,
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      ArrowUp: () => this.goTo(roundEnds.filter((end) => end < this.index).at(-1) ?? 0, "jump"),
      ArrowDown: () => this.goTo(roundEnds.find((end) => end > this.index) ?? steps.length - 1, "jump"),
      " ": () => (this.timer ? actions.pause() : actions.play()),
    };
    addEventListener("keydown", (event) => {
      const isForOthers =
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        (event.key === " " && event.target.closest("button, summary, a"));
      if (isForOthers || byId("controls").hidden || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  play(way = "glide") {
    this.goTo(this.index === steps.length - 1 ? 0 : this.index + 1, way, true);
  }

  goTo(index, way = null, playing = false) {
    this.index = clamp(index, 0, steps.length - 1);
    const step = steps[this.index];
    clearTimeout(this.timer);
    this.timer =
      playing && step !== latest ? setTimeout(() => this.play(), PAUSE[step.kind] ?? PAUSE.other) : null;
    const [shown, hidden] = (this.timer ? ["pause", "play"] : ["play", "pause"]).map(byId);
    const hadFocus = document.activeElement === hidden;
    [shown.hidden, hidden.hidden] = [false, true];
    if (hadFocus) shown.focus();
    byId("slider").value = this.index;
    byId("slider").setAttribute("aria-valuetext", stepTitle(step).join(", "));
    this.onStep(this.index, way);
  }
}

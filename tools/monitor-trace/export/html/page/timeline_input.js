
// Moves the model's view, at once or gliding, and paints at most once a frame.
class Camera {
  constructor(model, draw) {
    this.model = model;
    this.draw = draw;
    this.target = [model.from, model.to];
    this.frame = 0;
  }

  jump(from, to) {
    [this.model.from, this.model.to] = this.target = this.model.bounded(from, to);
    this.requestFrame();
  }

  glide(from, to) {
    this.target = this.model.bounded(from, to);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) return this.requestFrame();
    [this.model.from, this.model.to] = this.target;
    this.draw();
  }

  // `place` stays where it is: 0 is the view's left edge and 1 its right.
  zoom(factor, place = 0.5) {
    const [from, to] = this.target;
    const growth = Math.max((to - from) * factor, 20) - (to - from);
    this.glide(from - growth * place, to + growth * (1 - place));
  }

  pan(views) {
    const [from, to] = this.target;
    this.glide(from + (to - from) * views, to + (to - from) * views);
  }

  requestFrame() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const {model, target: [from, to]} = this;
      const isThere = Math.abs(from - model.from) + Math.abs(to - model.to) < (to - from) / 1000;
      const pull = isThere ? 1 : 0.3;
      model.from += (from - model.from) * pull;
      model.to += (to - model.to) * pull;
      this.draw();
      if (!isThere) this.requestFrame();
    });
  }
}

// `begin` is given where a drag starts, and returns what to call with each later place.
function onDrag(node, begin) {
  node.addEventListener('pointerdown', (down) => {
    if (down.button !== 0) return;
    const move = begin(placeIn(node, down)[0]);
    const follow = (event) => move(placeIn(node, event)[0]);
    const drag = new AbortController();
    addEventListener('pointermove', follow, {signal: drag.signal});
    for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => drag.abort(), {signal: drag.signal});
  });
}

// A plain wheel is left to scroll. Browsers report a pinch as the wheel with Ctrl.
function steerRows(canvas, camera, axisNow) {
  canvas.addEventListener('wheel', (event) => {
    const axis = axisNow();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (event.ctrlKey || event.metaKey) {
      const place = clamp((placeIn(canvas, event)[0] - axis.left) / axis.width, 0, 1);
      camera.zoom(Math.exp(clamp(event.deltaY * pixels, -45, 45) / 100), place);
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      camera.pan((event.deltaX || event.deltaY) * pixels / axis.width);
    } else {
      return;
    }
    event.preventDefault();
  }, {passive: false});

  onDrag(canvas, (start) => {
    const {from, to, perPixel} = axisNow();
    return (x) => camera.jump(from - (x - start) * perPixel, to - (x - start) * perPixel);
  });

  const keys = {
    w: () => camera.zoom(0.6), '+': () => camera.zoom(0.6),
    s: () => camera.zoom(1 / 0.6), '-': () => camera.zoom(1 / 0.6),
    a: () => camera.pan(-0.2), arrowleft: () => camera.pan(-0.2),
    d: () => camera.pan(0.2), arrowright: () => camera.pan(0.2),
    0: () => camera.glide(camera.model.begin, camera.model.end),
  };
  canvas.tabIndex = 0;
  addEventListener('keydown', (event) => {
    const act = keys[event.key.toLowerCase()];
    const isMeant = canvas.matches(':hover, :focus') && !(event.target instanceof HTMLInputElement);
    if (!act || !isMeant || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
}

// A drag inside the marked part moves it, and one elsewhere marks another.
function steerOverview(canvas, camera, wholeAxis) {
  onDrag(canvas, (start) => {
    const axis = wholeAxis();
    const {from, to, begin, end} = camera.model;
    const anchor = clamp(axis.time(start), begin, end);
    const moves = to - from < end - begin && from <= anchor && anchor <= to;
    return (x) => {
      const time = clamp(axis.time(x), begin, end);
      if (moves) camera.jump(from + time - anchor, to + time - anchor);
      else if (Math.abs(x - start) > 2) camera.jump(Math.min(anchor, time), Math.max(anchor, time));
    };
  });
}

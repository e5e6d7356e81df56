// Gives `window.layoutFaults`, which says what a player could not reach or see just now.

const CONTROLS = "button, input, select, textarea, summary, [role=listbox]";
/** Nobody should have to scroll for these. */
const IN_VIEW = `.menu-bar > * > button, .actions *, .touch-pad *, .panel-buttons *, .dock *, .editor-tools *,
  .zooms *, .outcome *, .leaving *, .workshop:not([data-studying]) .winding *, .death *, dialog .buttons:last-child *`;
const SMALLEST = { control: 22, text: 11, board: 140 };

/** @param {string} css @param {ParentNode} root */
const shown = (css, root = document) =>
  [...root.querySelectorAll(css)].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert]"),
  );

/** @param {Element} element */
const describe = (element) =>
  `"${element.getAttribute("aria-label") ?? (element.textContent?.slice(0, 30) || element.className)}"`;

/** A wide phone held sideways has a notch, and no test browser does. */
const notch = () => (innerWidth > 800 ? 47 : 0);

/**
 * Whether it is on top and clear of the notch, at `steps` points each way.
 * @param {Element} element
 * @param {number} steps
 */
function isClear(element, steps) {
  const { left, top, width, height } = element.getBoundingClientRect();
  if (left < notch() || left + width > innerWidth - notch() + 0.5) return false;
  const shares = Array.from({ length: steps }, (_, step) => (step + 0.5) / steps);
  return shares.every((across) =>
    shares.every((down) => element.contains(document.elementFromPoint(left + width * across, top + height * down))),
  );
}

/**
 * Whether scrolling brings it into view. Unlike a script, a finger cannot scroll what is clipped.
 * @param {Element} element
 */
function canScrollTo(element) {
  const parents = [];
  for (let parent = element.parentElement; parent; parent = parent.parentElement)
    parents.push({ parent, left: parent.scrollLeft, top: parent.scrollTop });
  element.scrollIntoView({ block: "center" });
  const isReached =
    isClear(element, 2) &&
    parents.every(
      ({ parent, left, top }) =>
        parent.scrollLeft === left && (parent.scrollTop === top || /auto|scroll/.test(getComputedStyle(parent).overflowY)),
    );
  for (const { parent, left, top } of parents) parent.scrollTo(left, top);
  return isReached;
}

/** @param {Element} scope */
function* controlFaults(scope) {
  for (const control of shown(CONTROLS, scope)) {
    const target = control.closest("label") ?? control;
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < SMALLEST.control) yield `${describe(control)} is too small`;
    if (isClear(target, 3)) continue;
    if (control.matches(IN_VIEW) || !canScrollTo(target)) yield `${describe(control)} is out of reach`;
  }
}

function* boardFaults() {
  const [opening] = shown(".opening");
  if (opening) {
    for (const text of shown("b, span, dd, h2", opening))
      if (parseFloat(getComputedStyle(text).fontSize) < SMALLEST.text) yield `${describe(text)} is too small to read`;
    return;
  }
  if (shown(".browser").length > 0) return;
  const [board] = shown(".board");
  const { width, height } = board.getBoundingClientRect();
  if (Math.min(width, height) < SMALLEST.board) yield `the board is only ${width} x ${height}`;
  if (!isClear(board, 16)) yield "something is over the board";
}

async function layoutFaults() {
  for (const side of ["left", "right"]) document.documentElement.style.setProperty(`--safe-${side}`, `${notch()}px`);
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  const cover = shown("dialog:modal, .menu-bar > * > .menu").at(-1);
  return cover ? [...controlFaults(cover)] : [...controlFaults(document.body), ...boardFaults()];
}

Object.assign(window, { layoutFaults });

// A log that follows its newest line, unless the reader has scrolled back.

const NEAR = 40; // pixels

export class Foot {
  #node;
  #furthest = 0; // that it could be scrolled, before the change at hand

  constructor(node) {
    this.#node = node;
    node.style.overflowAnchor = "none"; // a scroll by the browser would pass for the reader's
    new ResizeObserver(() => this.follow()).observe(node);
  }

  get isInView() {
    const { scrollTop, scrollHeight, clientHeight } = this.#node;
    return Math.min(this.#furthest, scrollHeight - clientHeight) - scrollTop < NEAR;
  }

  /** Makes the `change`, and then goes to the foot if it was there. */
  follow(change = () => {}) {
    const wasInView = this.isInView;
    change();
    this.#furthest = this.#node.scrollHeight - this.#node.clientHeight;
    if (wasInView) this.#node.scrollTop = this.#furthest;
  }
}

// The server's pictures, decoded once each.

const TILE = 32; // pixels a side
const FRAMES_A_SECOND = 5;

export class Album {
  decoded = 0;
  #images = new Map();

  show({ pictures, animations }) {
    Object.assign(this, { pictures, animations });
  }

  #decode(png) {
    return Object.assign(new Image(), { onload: () => this.decoded++, src: `data:image/png;base64,${png}` });
  }

  /** Nothing until it has come and been decoded. */
  image(name) {
    if (!this.#images.has(name) && Object.hasOwn(this.pictures, name))
      this.#images.set(name, this.#decode(this.pictures[name]));
    const image = this.#images.get(name);
    return image?.naturalWidth ? image : undefined;
  }

  /** A big picture has its bottom right corner in the cell. */
  stamp(ctx, camera, name, [x, y], time = 0) {
    const frames = Object.hasOwn(this.animations, name) ? this.animations[name] : [name];
    const image = this.image(frames[Math.floor(time * FRAMES_A_SECOND) % frames.length]) ?? this.image(name);
    if (!image) return;
    const [left, top] = camera.toScreen(x + 1 - image.width / TILE, y + 1 - image.height / TILE);
    const [right, bottom] = camera.toScreen(x + 1, y + 1);
    ctx.drawImage(image, left, top, right - left, bottom - top);
  }
}

// One floor of the known rooms, in the camera's units: a column is 1 wide, and a row less.

export const ROW = 0.62;
export const BOX = { width: 0.8, height: 0.38 };

export const floorOf = (room) => room.floor ?? 0;
export const middleOf = ({ at }) => [at[0], at[1] * ROW];

export class Floor {
  constructor(all, number) {
    Object.assign(this, { all, number });
    this.rooms = new Map(Object.entries(all).filter(([, room]) => floorOf(room) === number));
    this.byPlace = new Map([...this.rooms].map(([key, { at }]) => [String(at), key]));
    const floors = new Set(Object.values(all).map(floorOf));
    this.above = Math.min(...[...floors].filter((floor) => floor > number));
    this.below = Math.max(...[...floors].filter((floor) => floor < number));
  }

  keyAt(x, y) {
    return this.byPlace.get(String([Math.round(x), Math.round(y / ROW)]));
  }

  /** Its middle, and how far it reaches. */
  extent() {
    const middles = [...this.rooms.values()].map(middleOf);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const values = middles.map((middle) => middle[axis]);
      return [Math.min(...values), Math.max(...values)];
    });
    return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left + 2, height: bottom - top + 2 };
  }
}

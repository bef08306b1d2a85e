/** Every text in the simulation is a mark that is typed just once, so it can be found anywhere. */
export class Marks {
  /** By mark: the `document` and `path` that it was typed into, and its `author`. */
  places = new Map();

  mint(document, path, author) {
    const mark = `mk${this.places.size}z`;
    this.places.set(mark, { document, path, author });
    return mark;
  }
}

/** The marks in any JSON value, or in raw bytes. */
export function marksIn(value) {
  const isBytes = value instanceof Uint8Array;
  const text = isBytes ? Buffer.from(value).toString('latin1') : JSON.stringify(value ?? null);
  // A stamp is random text, which would now and then spell a mark.
  return text.replace(/"stamp":"[^"]*"/g, '').match(/mk\d+z/g) ?? [];
}

export function without(marks, ...others) {
  const excluded = new Set(others.flat());
  return marks.filter((mark) => !excluded.has(mark));
}

import { marksIn } from './marks';

/** What the people at the devices would swear to: what they saw, saved and threw away. */
export class Diary {
  /** The marks that a device showed as saved, less those that their users gave up. */
  saved = new Set();
  #seen = new Map();

  save(marks) {
    for (const mark of marks) this.saved.add(mark);
  }

  giveUp(marks) {
    for (const mark of marks) this.saved.delete(mark);
  }

  /** Kept by person, since an inbox entry may be settled from any of their devices. */
  look({ username }, value) {
    this.#seen.set(username, new Set([...this.seenBy(username), ...marksIn(value)]));
  }

  seenBy(username) {
    return [...(this.#seen.get(username) ?? [])];
  }
}

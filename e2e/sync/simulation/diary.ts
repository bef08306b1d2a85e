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

  look(device, value) {
    this.#seen.set(device, new Set([...this.seenOn(device), ...marksIn(value)]));
  }

  seenOn(device) {
    return [...(this.#seen.get(device) ?? [])];
  }
}

import { messageIn } from '../testing/wire';
import { marksIn } from './marks';
import { Oracle, valuesAt } from './oracle';

/** All that has happened on the server, for the checks to look back on. */
export class Log {
  /** By id, each command that a device has sent, with that device. */
  sent = new Map();
  #versions = new Map();
  #current = new Map();
  #tallies = new Map();
  #knowable = new Map();
  #oracles = [];
  #oraclesAt = new Map();

  constructor(readonly run) {
    run.world.network.on('up', (bytes, { device }) => {
      const { command } = messageIn(bytes) ?? {};
      if (command) this.sent.set(command.id, { command, device });
    });
    run.world.server.on('commit', (commit) => this.#record(commit));
  }

  version(id, version) {
    return this.#versions.get(`${id} ${version}`);
  }

  /** The commands that have added one to a job's count, in order. */
  talliesOf(id) {
    return [...(this.#tallies.get(id) ?? [])];
  }

  /** One for each state that a commit passed through, the latest last. By default, the last commit. */
  oracles(through) {
    return this.#oraclesAt.get(through) ?? this.#oracles;
  }

  /** The marks that a user typed, or that were typed into a field which they could then see. */
  knowableBy(username) {
    const own = [...this.run.marks.places].filter(([, { author }]) => author === username);
    return [...(this.#knowable.get(username) ?? []), ...own.map(([mark]) => mark)];
  }

  #record({ documents: all, verdicts, through }) {
    const documents = all.filter(({ after }) => after.document.type !== 'record');
    this.#oracles = [];
    this.#oraclesAt.set(through, this.#oracles);
    for (const { after } of documents) {
      const { document, deleted } = after;
      this.#versions.set(`${document.id} ${document.version}`, document);
      if (deleted) this.#current.delete(document.id);
      else this.#current.set(document.id, document);
      this.#noteSight();
    }
    if (documents.length === 0) this.#noteSight();

    for (const { verdict } of verdicts) {
      const { id, action, document } = this.sent.get(verdict.command).command;
      if (action !== 'tally' || verdict.state !== 'applied') continue;
      this.#tallies.set(document, new Set([...this.talliesOf(document), id]));
    }
  }

  #noteSight() {
    const { world, revisions, marks } = this.run;
    const current = new Map(this.#current);
    const oracle = new Oracle(new Map(world.server.users), { ...revisions }, (id) =>
      current.get(id),
    );
    this.#oracles.push(oracle);
    for (const username of world.server.users.keys()) {
      const knowable = this.#knowable.get(username) ?? new Set();
      const pathsIn = new Map(
        [...current].map(([id, it]) => [id, oracle.paths(username, it) ?? []]),
      );
      for (const [id, { fields }] of current) {
        for (const mark of marksIn(valuesAt(pathsIn.get(id), fields))) knowable.add(mark);
      }
      // A refusal as stale quotes the earlier values of a field too.
      for (const [mark, { document, path }] of marks.places) {
        if (pathsIn.get(document)?.includes(path)) knowable.add(mark);
      }
      this.#knowable.set(username, knowable);
    }
  }
}

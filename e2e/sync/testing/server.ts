import { EventEmitter } from 'node:events';
import { CLOSE } from '#shared/protocol/messages';
import { planCommand } from '../../../server/commit/commands';
import { planPublish } from '../../../server/commit/publish';
import { closeCore, openCore } from '../../../server/core';
import { filesIn } from '../../../server/data-folder';
import { FolderStore } from '../../../server/files/folder-store';
import { Worker } from '../../../server/queue/worker';
import { openDisk } from '../../../server/store/testing/disk';
import { writeUser } from '../../../server/store/users';
import { Hub } from '../../../server/sync/hub';
import { openStore } from './store';
import { idle } from './turns';

export const KEY = 'the same after a restart';

export const START = Date.parse('2027-04-03T09:00:00Z');

/**
 * The real core, queue and hub, once or in several nodes that share the database. Emits each
 * `commit` before a hub hears of it.
 */
export class Server extends EventEmitter {
  now = START;
  isRunning = false;
  users = new Map();
  #nodes = [];
  #connections = 0;
  #tokens = new Map();
  #ids = 0;

  hub = { heartbeat: () => this.#nodes.forEach(({ hub }) => hub.heartbeat()) };
  queue = { close: () => Promise.all(this.#nodes.map(({ queue }) => queue.close())) };

  constructor(
    readonly installation,
    readonly report,
    readonly nodeCount,
  ) {
    super();
  }

  get core() {
    return this.#nodes[0].core;
  }

  async start() {
    this.#nodes = [];
    while (this.#nodes.length < this.nodeCount) await this.#startNode();
    this.isRunning = true;
  }

  async #startNode() {
    const { installation, report } = this;
    const files = new FolderStore(filesIn(installation.data));
    const options = { key: KEY, now: () => this.now, report };
    const core = await openCore(await openStore(installation), files, options);
    this.#disk ??= openDisk(installation);
    core.committer.on('commit', (commit) => commit.elsewhere || this.#announce(commit, core));
    await core.cluster.join();
    this.#nodes.push({ core, hub: new Hub(core), queue: await Worker.start(core) });
    await core.committer.poll();
  }

  /** `idle` cannot see a NOTIFY that is on its way, so the other nodes are woken from here too. */
  #announce(commit, committing) {
    this.emit('commit', commit);
    for (const { core } of this.#nodes) {
      if (core !== committing) core.committer.poll().catch(this.report);
    }
  }

  async stop() {
    this.isRunning = false;
    for (const { hub } of this.#nodes) hub.close();
    await this.queue.close();
    for (const { core } of this.#nodes) await core.cluster.leave();
    await idle();
    this.#disk.close();
    this.#disk = undefined;
    for (const { core } of this.#nodes) await closeCore(core);
  }

  issueToken(username) {
    const token = `token${(this.#ids += 1)}`;
    this.#tokens.set(token, username);
    return token;
  }

  expire(token) {
    this.#tokens.delete(token);
  }

  accept(socket, token) {
    const username = this.#tokens.get(token);
    const signIn = { username, tokenId: token };
    const { hub } = this.#nodes[(this.#connections += 1) % this.nodeCount];
    if (username) hub.connect(socket, signIn, async () => this.#tokens.has(token));
    else socket.close(CLOSE.signedOut);
  }

  async setUser(username, settings) {
    const blank = { displayName: username, email: null, groups: [], admin: false, active: true };
    const user = { username, ...blank, ...this.users.get(username), ...settings };
    this.users.set(username, user);
    await this.core.committer.write((transaction) =>
      transaction.reconfigure((version) => writeUser(transaction.sql, user, version)),
    );
  }

  async publish(app) {
    return this.core.committer.write(planPublish(this.core, app, this.users.get('admin')));
  }

  /** A command from someone who is online, as REST would carry it. */
  async run(username, request) {
    const type = this.document(request.document)?.type;
    const command = { id: `rest${(this.#ids += 1)}`, type, ...request };
    const { verdict } = await this.core.committer.run(
      planCommand(this.core, { command, username }),
    );
    return verdict;
  }

  async create(type, document, fields, username = 'admin') {
    return mustApply(await this.run(username, { kind: 'create', type, document, fields }));
  }

  async edit(document, fields, username = 'admin') {
    return mustApply(await this.run(username, { kind: 'edit', document, fields }));
  }

  async act(document, action, username = 'admin') {
    return mustApply(await this.run(username, { kind: 'act', document, action }));
  }

  /** The reads below use a connection of their own, and so see only what has been committed. */
  #disk;

  rows(text, ...parameters) {
    return this.#disk.rows(text, ...parameters);
  }

  documents(where = 'TRUE', ...parameters) {
    const columns = `id, type, status, version, created_by AS "createdBy", created_at AS "createdAt",
      updated_at AS "updatedAt", status_at AS "statusAt", fields, comments`;
    const text = `SELECT ${columns} FROM documents WHERE deleted = 0 AND ${where} ORDER BY id`;
    return this.rows(text, ...parameters).map(({ comments, ...row }) => ({
      ...row,
      ...(comments && { comments: JSON.parse(comments) }),
      fields: JSON.parse(row.fields),
    }));
  }

  document(id) {
    return this.documents('id = ?', id)[0];
  }

  history(id) {
    const rows = this.rows('SELECT entry FROM history WHERE document = ? ORDER BY version', id);
    return rows.map(({ entry }) => JSON.parse(entry));
  }

  /** The entries that nobody has settled. */
  inbox() {
    const rows = this.rows('SELECT entry FROM inbox WHERE settled_by IS NULL ORDER BY seq');
    return rows.map(({ entry }) => JSON.parse(entry));
  }
}

function mustApply(verdict) {
  if (verdict.problem) throw new Error(verdict.problem.message);
  return verdict;
}

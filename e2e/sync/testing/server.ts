import { EventEmitter } from 'node:events';
import Sqlite from 'better-sqlite3';
import { CLOSE } from '#shared/protocol/messages';
import { planCommand } from '../../../server/commit/commands';
import { planPublish } from '../../../server/commit/publish';
import { closeCore, openCore } from '../../../server/core';
import { FolderStore } from '../../../server/files/folder-store';
import { Worker } from '../../../server/queue/worker';
import { openSqlite } from '../../../server/store/sqlite';
import { writeUser } from '../../../server/store/users';
import { Hub } from '../../../server/sync/hub';
import { idle } from './turns';

export const KEY = 'the same after a restart';

export const START = Date.parse('2027-04-03T09:00:00Z');

/** The real core, queue and hub on a SQLite file. Emits each `commit` before the hub hears of it. */
export class Server extends EventEmitter {
  now = START;
  isRunning = false;
  users = new Map();
  #tokens = new Map();
  #ids = 0;

  constructor(
    readonly file,
    readonly report,
  ) {
    super();
  }

  async start() {
    const files = new FolderStore(`${this.file}-files`);
    this.core = await openCore(openSqlite(this.file), files, {
      key: KEY,
      now: () => this.now,
      report: this.report,
    });
    this.core.committer.on('commit', (commit) => this.emit('commit', commit));
    this.hub = new Hub(this.core);
    this.#disk = new Sqlite(this.file, { readonly: true });
    this.queue = await Worker.start(this.core);
    this.isRunning = true;
  }

  async stop() {
    this.isRunning = false;
    this.hub.close();
    await this.queue.close();
    await idle();
    this.#disk.close();
    await closeCore(this.core);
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
    if (username) this.hub.connect(socket, signIn, async () => this.#tokens.has(token));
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
    return this.#disk.prepare(text).all(...parameters);
  }

  documents(where = 'TRUE', ...parameters) {
    const columns = `id, type, status, version, created_by AS createdBy, created_at AS createdAt,
      updated_at AS updatedAt, status_at AS statusAt, fields, comments`;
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

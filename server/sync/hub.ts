import type { User } from '#shared/model/user';
import type { Commit } from '../commit/transaction';
import type { Core } from '../core';
import { Bulletin, principalsOfReader } from './bulletin';
import { Link, type Socket } from './link';
import { Session } from './session';

/** y-websocket drops a socket that has been silent for 30 seconds. */
const HEARTBEAT_MILLISECONDS = 12_000;
const GOING_AWAY = 1001;

/** All connected devices. It hands each commit to just those that it concerns. */
export class Hub {
  readonly #core: Core;
  /** Each session, with the principals that it is listed under. */
  readonly #sessions = new Map<Session, readonly string[]>();
  readonly #byPrincipal = new Map<string, Set<Session>>();
  readonly #timer = setInterval(() => this.heartbeat(), HEARTBEAT_MILLISECONDS).unref();

  constructor(core: Core) {
    this.#core = core;
    core.committer.on('commit', this.#share);
  }

  /** `isSignedIn` is asked again and again, so that a revoked token ends its connection. */
  connect(
    socket: Socket,
    { username, tokenId }: { username: string; tokenId: string },
    isSignedIn: () => Promise<boolean>,
  ): void {
    const link = new Link(socket, username, isSignedIn, this.#core.report);
    const session: Session = new Session(this.#core, link, tokenId, (user) =>
      this.#list(session, user),
    );
    this.#sessions.set(session, []);
    socket.on('message', (data) => session.receive(data));
    socket.on('close', () => {
      this.#unlist(session);
      this.#sessions.delete(session);
      session.presence?.leave();
    });
  }

  /** Closes at once what the next heartbeat would. */
  async dismissSignedOut(username: string): Promise<void> {
    for (const { link } of this.#sessions.keys()) {
      if (link.username === username) await link.isAuthorized();
    }
  }

  heartbeat(): void {
    for (const { link, downstream, presence } of this.#sessions.keys()) {
      presence?.heartbeat();
      link
        .isAuthorized()
        .then(() => downstream?.heartbeat())
        .catch((error) => link.fail(error));
    }
  }

  close(): void {
    clearInterval(this.#timer);
    this.#core.committer.off('commit', this.#share);
    for (const { link, presence } of this.#sessions.keys()) {
      presence?.leave();
      link.close(GOING_AWAY, 'The server is stopping.');
    }
  }

  #list(session: Session, user: User): void {
    if (!this.#sessions.has(session)) return;
    this.#unlist(session);
    const principals = principalsOfReader(user);
    this.#sessions.set(session, principals);
    for (const principal of principals) {
      const sessions = this.#byPrincipal.get(principal) ?? new Set();
      this.#byPrincipal.set(principal, sessions.add(session));
    }
  }

  #unlist(session: Session): void {
    for (const principal of this.#sessions.get(session) ?? []) {
      this.#byPrincipal.get(principal)?.delete(session);
    }
  }

  readonly #share = (commit: Commit): void => {
    if (this.#sessions.size === 0) return;
    for (const { downstream } of this.#mustPull(commit)) downstream?.catchUp(commit.from);
    if (!commit.isComplete) return;
    const bulletin = new Bulletin(commit, this.#core.committer.config.app);
    for (const { downstream, link } of this.#under(bulletin.principals)) {
      try {
        downstream?.push(bulletin);
      } catch (error) {
        link.fail(error);
      }
    }
  };

  #under(principals: Iterable<string>): Set<Session> {
    const sessions = new Set<Session>();
    for (const principal of principals) {
      for (const session of this.#byPrincipal.get(principal) ?? []) sessions.add(session);
    }
    return sessions;
  }

  /** Those for whom a commit holds something that it does not list. */
  #mustPull({ isComplete, elsewhere }: Commit): Iterable<Session> {
    if (!isComplete) return this.#sessions.keys();
    const { devices = [], inboxes = [] } = elsewhere ?? {};
    const senders = devices.flatMap(({ username, device }) =>
      [...this.#under([`user:${username}`])].filter((it) => it.downstream?.hello.device === device),
    );
    return [...senders, ...this.#under(inboxes.map((username) => `user:${username}`))];
  }
}

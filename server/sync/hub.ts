import { principalsNamedBy, principalsOfUser } from '#shared/access/members';
import { typeNamed } from '#shared/model/app';
import type { Verdict } from '#shared/model/command';
import type { User } from '#shared/model/user';
import type { Commit, DeviceVerdict, DocumentChange } from '../commit/transaction';
import type { Core } from '../core';
import type { DocumentRecord } from '../store/documents';
import type { InboxRecord } from '../store/inbox';
import type { News, Pushed } from './downstream';
import { Link, type Socket } from './link';
import { Session } from './session';

/** y-websocket drops a socket that has been silent for 30 seconds. */
const HEARTBEAT_MILLISECONDS = 12_000;
const GOING_AWAY = 1001;

/** Stands among the principals for admins, who are in no document's audience but see them all. */
const ADMINS = 'admins';

interface Share extends News {
  readonly documents: DocumentChange[];
  readonly records: DocumentRecord[];
  readonly verdicts: Verdict[];
  readonly inbox: InboxRecord[];
}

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
    const principals = [...principalsOfUser(user), ...(user.admin ? [ADMINS] : [])];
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
    const named = this.#namedIn(commit);
    const made = new Map<string, Pushed>();
    for (const [session, share] of this.#divide(commit)) {
      try {
        session.downstream?.push(share, named.has(session) ? undefined : made);
      } catch (error) {
        session.link.fail(error);
      }
    }
  };

  #under(principal: string): Iterable<Session> {
    return this.#byPrincipal.get(principal) ?? [];
  }

  #sessionsOf({ username, device }: Omit<DeviceVerdict, 'verdict'>): Session[] {
    const sessions = [...this.#under(`user:${username}`)];
    return sessions.filter(({ downstream }) => downstream?.hello.device === device);
  }

  /** Those for whom a commit holds something that it does not list. */
  #mustPull({ isComplete, elsewhere }: Commit): Iterable<Session> {
    if (!isComplete) return this.#sessions.keys();
    const { devices = [], inboxes = [] } = elsewhere ?? {};
    return [
      ...devices.flatMap((device) => this.#sessionsOf(device)),
      ...inboxes.flatMap((username) => [...this.#under(`user:${username}`)]),
    ];
  }

  /** Those whose users a commit names. The others hear of it only through their groups. */
  #namedIn({ documents, verdicts, inbox, elsewhere }: Commit): Set<Session> {
    const { app } = this.#core.committer.config;
    const namedBy = ({ document }: DocumentRecord): string[] =>
      principalsNamedBy(typeNamed(app, document.type), document);
    const records = documents.flatMap(({ before, after }) => (before ? [before, after] : after));
    const principals = new Set([
      ...records.flatMap(namedBy),
      ...(elsewhere?.documents.flatMap(({ record, former }) => [...namedBy(record), ...former]) ??
        []),
      ...verdicts.map(({ username }) => `user:${username}`),
      ...inbox.map(({ entry }) => `user:${entry.user}`),
    ]);
    const users = [...principals].filter((principal) => principal.startsWith('user:'));
    return new Set(users.flatMap((principal) => [...this.#under(principal)]));
  }

  #divide(commit: Commit): Map<Session, Share> {
    const { from, through } = commit;
    const shares = new Map<Session, Share>();
    const shareOf = (session: Session): Share => {
      let share = shares.get(session);
      if (!share) {
        share = { from, through, documents: [], records: [], verdicts: [], inbox: [] };
        shares.set(session, share);
      }
      return share;
    };

    for (const change of commit.documents) {
      for (const session of this.#readersOf(change.after, change.before?.audience)) {
        shareOf(session).documents.push(change);
      }
    }
    for (const { record, former } of commit.elsewhere?.documents ?? []) {
      for (const session of this.#readersOf(record, former)) shareOf(session).records.push(record);
    }
    for (const each of commit.verdicts) {
      for (const session of this.#sessionsOf(each)) shareOf(session).verdicts.push(each.verdict);
    }
    for (const record of commit.inbox) {
      for (const session of this.#under(`user:${record.entry.user}`)) {
        shareOf(session).inbox.push(record);
      }
    }
    return shares;
  }

  /** Those who may see a document, or could until now. Most often they share one principal. */
  #readersOf({ audience }: DocumentRecord, former: readonly string[] = []): Iterable<Session> {
    const principals = [...new Set([ADMINS, ...former, ...audience])];
    const [first, ...more] = principals.filter((it) => this.#byPrincipal.get(it)?.size);
    if (first === undefined || more.length === 0) return this.#under(first ?? ADMINS);
    return new Set([first, ...more].flatMap((principal) => [...this.#under(principal)]));
  }
}

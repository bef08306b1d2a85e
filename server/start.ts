import { Server as TlsServer } from 'node:tls';
import { Credentials } from './auth/credentials';
import { hashPassword } from './auth/passwords';
import { Setup } from './auth/setup';
import { Tokens } from './auth/tokens';
import { addFirstAdmin, hasAdmin } from './auth/users';
import { BackupKeeper, type BackupOptions } from './backup/keeper';
import { refuseUnshared } from './cluster/sharing';
import { closeCore, type Core } from './core';
import { openDataFolder, type DataOptions } from './data-folder';
import { Room } from './draft/room';
import { buildHttp, type HttpOptions } from './http/build';
import { acceptSockets } from './http/sockets';
import { followRenewals, readCertificate, type TlsOptions } from './operations/certificate';
import { watchConnections } from './operations/connections';
import type { Metrics } from './operations/metrics';
import { Readiness } from './operations/readiness';
import { wakeDeliveries } from './queue/control';
import { Worker } from './queue/worker';
import { ReplayWatch } from './replay/watch';
import { Clockwork } from './schedules/clockwork';
import { Listener } from './sql-triggers/listener';
import { Hub } from './sync/hub';

export interface ServerOptions
  extends DataOptions, BackupOptions, Omit<HttpOptions, 'publicUrl'>, TlsOptions {
  /** The folder for the files, and for the database unless that has a URL. */
  readonly data: string;
  readonly host?: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** Creates the user `admin`, if there is no admin yet. */
  readonly adminPassword?: string;
  /** Without a port, there are no metrics. */
  readonly metricsPort?: number;
  readonly metricsHost?: string;
  /** How long requests under way may take to finish once the server is stopping. */
  readonly stopSeconds?: number;
}

export interface Server {
  readonly url: string;
  readonly core: Core;
  readonly queue: Worker;
  readonly clockwork: Clockwork;
  readonly backups: BackupKeeper;
  readonly readiness: Readiness;
  readonly metricsUrl?: string;
  /** Present if the server started without an admin. */
  readonly setupLink?: string;
  close(): Promise<void>;
}

/** The one place where the parts of the server are joined. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { host = '127.0.0.1', port, adminPassword, stopSeconds = 5 } = options;
  const certificate = await readCertificate(options);
  const core = await openDataFolder(options.data, options);
  // Runs that waited in the queue start before the server listens.
  core.publicUrl ||= `${certificate ? 'https' : 'http'}://${host}:${port}`;
  const [tokens, setup, hub] = [new Tokens(core), new Setup(core), new Hub(core)];
  const queue = await joinIn(core);
  const [backups, replays] = [new BackupKeeper(core, options), new ReplayWatch(core)];
  const readiness = new Readiness(core);
  const http = buildHttp(
    { core, tokens, setup, hub, backups, readiness, credentials: new Credentials(core) },
    { ...options, certificate },
  );
  const endConnections = watchConnections(http.server);
  const room = new Room(core);
  const sockets = acceptSockets(http.server, { core, tokens, hub, room }, options.publicUrl);
  const clockwork = new Clockwork(core, queue);
  const listener = new Listener(core);
  let metrics: Metrics | undefined;

  async function stop(): Promise<void> {
    readiness.withdraw();
    metrics?.close();
    hub.close();
    await room.close();
    endConnections(stopSeconds * 1000);
    await Promise.all([sockets.close(), http.close(), clockwork.close(), queue.close()]);
    await Promise.all([backups.close(), replays.close()]);
    await listener.close();
    await closeCore(core);
  }

  try {
    if (adminPassword !== undefined) await ensureAdmin(core, adminPassword);
    if (core.reach.smtpUrl) await core.committer.write((it) => wakeDeliveries(it, 'email'));
    if (options.metricsPort !== undefined) {
      const { serveMetrics } = await import('./operations/metrics');
      metrics = await serveMetrics(
        { core, http, readiness, sockets },
        options.metricsPort,
        options.metricsHost,
      );
    }
    const url = await http.listen({ host, port });
    if (certificate && http.server instanceof TlsServer) {
      followRenewals(http.server, certificate, options, core.log);
    }
    core.publicUrl = options.publicUrl ?? url;
    const invitation = await setup.invite();
    const setupLink = invitation && `${core.publicUrl}/setup#${invitation}`;
    let stopping: Promise<void> | undefined;
    const close = (): Promise<void> => (stopping ??= stop());
    const metricsUrl = metrics?.url;
    return { url, core, queue, clockwork, backups, readiness, metricsUrl, setupLink, close };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function joinIn(core: Core): Promise<Worker> {
  try {
    await refuseUnshared(core);
    await core.cluster.join();
    return await Worker.start(core);
  } catch (error) {
    await closeCore(core);
    throw error;
  }
}

async function ensureAdmin({ committer }: Core, password: string): Promise<void> {
  if (hasAdmin(committer.config)) return;
  const passwordHash = await hashPassword(password);
  await committer.write(async (transaction) => {
    if (!hasAdmin(transaction.config)) await addFirstAdmin(transaction, passwordHash);
  });
}

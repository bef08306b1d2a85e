import Fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import { Refusal } from '#shared/model/problem';
import type { Certificate } from '../operations/certificate';
import { logRequests } from '../operations/request-log';
import { protect } from './access';
import type { Api, RequestTypes, Services } from './api';
import { audit } from './audit';
import { refuseMalformed, sendError } from './errors';
import { describeApi, describeRoute } from './openapi';
import { FOREIGN_PAGE, isFromForeignPage } from './origins';
import { servePages } from './pages';
import { accountRoutes } from './routes/account';
import { appRoutes } from './routes/app';
import { auditRoutes } from './routes/audit';
import { backupRoutes } from './routes/backups';
import { bulkRoutes } from './routes/bulk';
import { commentRoutes } from './routes/comments';
import { connectionRoutes } from './routes/connections';
import { deviceRoutes } from './routes/devices';
import { documentRoutes } from './routes/documents';
import { enrolmentRoutes } from './routes/enrolment';
import { eventRoutes } from './routes/events';
import { exportRoutes } from './routes/export';
import { fileRoutes } from './routes/files';
import { importRoutes } from './routes/import';
import { inboxRoutes } from './routes/inbox';
import { mailRoutes } from './routes/mail';
import { notificationRoutes } from './routes/notifications';
import { providerRoutes } from './routes/provider';
import { pushRoutes } from './routes/push';
import { restoreRoutes } from './routes/restore';
import { savedFilterRoutes } from './routes/saved-filters';
import { scheduleRoutes } from './routes/schedules';
import { secretRoutes } from './routes/secrets';
import { queueRoutes } from './routes/queue';
import { receiveRoutes } from './routes/receive';
import { reportRoutes } from './routes/reports';
import { rescueRoutes } from './routes/rescue';
import { resetRoutes } from './routes/resets';
import { runRoutes } from './routes/runs';
import { serverRoutes } from './routes/server';
import { signInRoutes } from './routes/sign-ins';
import { sqlTriggerRoutes } from './routes/sql-triggers';
import { sourceRoutes } from './routes/sources';
import { testModeRoutes } from './routes/test-mode';
import { usageRoutes } from './routes/usage';
import { userRoutes } from './routes/users';
import { visitorRoutes } from './routes/visitors';
import { webhookRoutes } from './routes/webhooks';
import { Shares } from './shares';
import { compileValidator, readBodiesAsJson } from './validation';

export interface HttpOptions {
  /** The folder of the built client, if it is not the one that came with the server. */
  readonly client?: string;
  /** The addresses of proxies whose `X-Forwarded-For` is believed, with commas between. */
  readonly trustProxy?: string;
  /** Where browsers find the server, if a proxy hides that. */
  readonly publicUrl?: string;
  readonly certificate?: Certificate;
}

const ROUTES = [
  serverRoutes,
  accountRoutes,
  signInRoutes,
  resetRoutes,
  providerRoutes,
  auditRoutes,
  usageRoutes,
  userRoutes,
  deviceRoutes,
  rescueRoutes,
  enrolmentRoutes,
  appRoutes,
  documentRoutes,
  fileRoutes,
  reportRoutes,
  inboxRoutes,
  importRoutes,
  exportRoutes,
  testModeRoutes,
  commentRoutes,
  bulkRoutes,
  eventRoutes,
  visitorRoutes,
  webhookRoutes,
  sourceRoutes,
  receiveRoutes,
  runRoutes,
  queueRoutes,
  scheduleRoutes,
  secretRoutes,
  connectionRoutes,
  sqlTriggerRoutes,
  mailRoutes,
  notificationRoutes,
  savedFilterRoutes,
  pushRoutes,
  backupRoutes,
  restoreRoutes,
];

/** Long enough for the largest import on a slow line. */
const REQUEST_MILLISECONDS = 10 * 60_000;

/** An edit carries a document's old and new values, and JSON may spell them at length. */
export function largestMessage({ core }: Pick<Services, 'core'>): number {
  return Math.max(4 * core.limits.documentBytes, 1024 * 1024);
}

export function buildHttp(services: Services, options: HttpOptions): FastifyInstance {
  const { report } = services.core;
  const http = Fastify({
    https: options.certificate ?? null,
    bodyLimit: largestMessage(services),
    requestTimeout: REQUEST_MILLISECONDS,
    trustProxy: options.trustProxy ?? false,
    return503OnClosing: false,
    clientErrorHandler: refuseMalformed,
    frameworkErrors: (error, _request, reply) => sendError(reply, error, report),
    // Given here, these keep fastify from loading compilers of its own.
    schemaController: {
      compilersFactory: {
        buildValidator: (() => compileValidator) as never,
        buildSerializer: () => () => JSON.stringify,
      },
    },
  });
  logRequests(http, services.core.log);
  readBodiesAsJson(http);
  http.decorateRequest('caller');
  http.setErrorHandler<FastifyError>((error, _request, reply) => sendError(reply, error, report));
  http.setNotFoundHandler((request) => Promise.reject(noRoute(request)));
  http.addHook('onRequest', (request, _reply, done) => {
    // Anyone can send these, so no body is read.
    if (request.is404) return done(noRoute(request));
    const isForged =
      request.method !== 'GET' && isFromForeignPage(request.headers, options.publicUrl);
    done(isForged ? Refusal.of(FOREIGN_PAGE) : undefined);
  });

  describeApi(http);
  http.register(async (api) => addRoutes(api.withTypeProvider<RequestTypes>(), services), {
    prefix: '/api',
  });
  http.register((pages) => servePages(pages, options.client));
  return http;
}

function noRoute({ method, url }: FastifyRequest): Refusal {
  return new Refusal('not_found', `There is no ${method} ${url.split('?')[0]}.`);
}

function addRoutes(api: Api, services: Services): void {
  const { committer, database } = services.core;
  // What was published or revoked on one server holds from the very next request to another.
  if (database.switchboard) {
    api.addHook('onRequest', async ({ url }) => {
      // Health is asked for most when the database is gone.
      if (!url.startsWith('/api/health')) await committer.pollConfig();
    });
  }
  const shares = new Shares(services.core.limits);
  api.addHook('onRoute', (route) => {
    protect(route, services, shares);
    audit(route, services.core);
    describeRoute(route);
  });
  for (const routes of ROUTES) routes(api, services);
}

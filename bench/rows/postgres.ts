import { startPostgres } from '../../server/store/testing/postgres';
import { amount, throughput, type Figure, type Row } from '../row';
import { sendLoad, type Measured } from '../support/load';
import { checkApproved, startWithOrders } from '../support/orders';
import { stopServices } from '../support/service';
import { measureBulk } from './bulk';
import { measureEvents } from './events';

const [WARM_UP, CROWD, ALONE] = [2_000, 5_000, 300];

/** The targets were set for SQLite, so these figures only inform. */
function onPostgres(measure: (env: NodeJS.ProcessEnv) => Promise<Figure[]>): Row {
  return async () => {
    const postgres = await startPostgres({ isDurable: true });
    try {
      const figures = await measure({ DOCKET_DATABASE_URL: postgres.url });
      return figures.map(({ work, docket }) => ({ work: `PostgreSQL: ${work}`, docket }));
    } finally {
      await stopServices();
      await postgres.close();
    }
  };
}

export const postgresApprove = onPostgres(async (env) => {
  const orders = WARM_UP + CROWD + ALONE;
  const docket = await startWithOrders(orders, 0, env);
  const send = (count: number, connections: number): Promise<Measured> =>
    sendLoad(docket, {
      token: docket.token,
      posts: docket.approvals.splice(0, count),
      connections,
    });
  await send(WARM_UP, 32);
  const [crowd, alone] = [await send(CROWD, 32), await send(ALONE, 1)];
  await checkApproved(docket, orders);
  return [
    { work: 'Approve, 32 connections', docket: throughput(crowd.perSecond, crowd.cpuMicroseconds) },
    { work: 'Approve, one connection, median', docket: amount(alone.medianMilliseconds, ' ms') },
  ];
});

export const postgresBulk = onPostgres((env) => measureBulk(4_000, env));

export const postgresEvents = onPostgres((env) => measureEvents(2_000, env));

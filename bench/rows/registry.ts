import type { Row } from '../row';
import { approve } from './approve';
import { approveLarge } from './approve-large';
import { bulk } from './bulk';
import { bundle } from './bundle';
import { coldStart } from './cold-start';
import { crawl } from './crawl';
import { events } from './events';
import { designer } from './designer';
import { directus } from './directus';
import { features } from './features';
import { firstSync } from './first-sync';
import { postgresApprove, postgresBulk, postgresEvents } from './postgres';
import { readers } from './readers';
import { reconnect } from './reconnect';
import { scale } from './scale';
import { screens } from './screens';
import { server } from './server';
import { shapes } from './shapes';
import { slowed } from './slowed';
import { sqlTriggers } from './sql-triggers';

/** By the name that `npm run bench -- <name>` takes, in the order of the table. */
export const ROWS = new Map<string, Row>([
  ['approve', approve],
  ['approve-large', approveLarge],
  ['bulk', bulk],
  ['crawl', crawl],
  ['events', events],
  ['sql-triggers', sqlTriggers],
  ['readers', readers],
  ['reconnect', reconnect],
  ['server', server],
  ['directus', directus],
  ['scale', scale],
  ['features', features],
  ['shapes', shapes],
  ['postgres-approve', postgresApprove],
  ['postgres-bulk', postgresBulk],
  ['postgres-events', postgresEvents],
  ['first-sync', firstSync],
  ['cold-start', coldStart],
  ['slowed', slowed],
  ['bundle', bundle],
  ['designer', designer],
  ['screens', screens],
]);

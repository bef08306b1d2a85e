import type { Row } from '../row';
import { approve } from './approve';
import { approveLarge } from './approve-large';
import { bulk } from './bulk';
import { coldStart } from './cold-start';
import { events } from './events';
import { designer } from './designer';
import { firstSync } from './first-sync';
import { server } from './server';

/** By the name that `npm run bench -- <name>` takes, in the order of the table. */
export const ROWS = new Map<string, Row>([
  ['approve', approve],
  ['approve-large', approveLarge],
  ['bulk', bulk],
  ['events', events],
  ['server', server],
  ['first-sync', firstSync],
  ['cold-start', coldStart],
  ['designer', designer],
]);

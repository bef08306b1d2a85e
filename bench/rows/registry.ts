import type { Row } from '../row';
import { approve } from './approve';
import { approveLarge } from './approve-large';
import { server } from './server';

/** By the name that `npm run bench -- <name>` takes, in the order of the table. */
export const ROWS = new Map<string, Row>([
  ['approve', approve],
  ['approve-large', approveLarge],
  ['server', server],
]);

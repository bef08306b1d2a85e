import type { ConnectionKind } from '#shared/model/sql-trigger';
import type { Dialect } from './dialect';
import { mysql } from './mysql';
import { postgres } from './postgres';
import { sqlite } from './sqlite';

export const DIALECTS: Record<ConnectionKind, Dialect> = { postgres, mysql, sqlite };

import type { Lister } from './connector';

export const listRows: Lister<'sql'> = async function* ({ connection, query }, { core }) {
  for await (const rows of core.connections.stream(connection, query)) {
    yield rows.map((item) => ({ item }));
  }
};

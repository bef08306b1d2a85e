import { rename } from 'node:fs/promises';
import { useOtherSystem } from '../../connections/testing/other-system';
import { appWith, ORDERS, startLine } from './erp';

export const manyOrders = (from, count) =>
  `INSERT INTO orders VALUES ${Array.from({ length: count }, (_, at) => `(${from + at}, 'x')`)}`;

/** For a suite that runs on each kind of database. */
export function useErp(kind) {
  const setUp = useOtherSystem(kind);
  const isServer = kind !== 'sqlite';

  async function openErp(triggers = [{}], options = {}) {
    const erp = await setUp(options);
    await erp.run(ORDERS);
    await erp.publish(appWith(...triggers));
    return erp;
  }

  /** Resolves with the two functions that take the database away from Docket and bring it back. */
  async function outageOf({ address, setAddress }) {
    if (!isServer) {
      return {
        cut: () => rename(address, `${address}~`),
        mend: () => rename(`${address}~`, address),
      };
    }
    const line = await startLine(address);
    await setAddress(line.address);
    return line;
  }

  return { setUp, isServer, openErp, outageOf };
}

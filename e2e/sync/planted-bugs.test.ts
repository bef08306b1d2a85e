import { afterEach, expect, test, vi } from 'vitest';
import * as stale from '#shared/engine/stale';
import * as merge from '#shared/fields/merge';
import * as mask from '#shared/replication/mask-state';
import { unpack, updateOf } from '#shared/replication/segments';
import * as inbox from '../../server/commit/inbox';
import * as receipts from '../../server/store/receipts';
import { FrameBuilder } from '../../server/sync/frame-builder';
import { simulate } from './simulation/run';

/** Each bug shows in most seeds. Trying a few keeps these tests from hanging on any one. */
const MOST_SEEDS = 20;

const BUGS = {
  'G1: refused work that is not kept': () => {
    vi.spyOn(inbox, 'putInInbox').mockResolvedValue();
  },
  'G2: receipts that are forgotten': () => {
    const { addReceipt } = receipts;
    vi.spyOn(receipts, 'findReceipt').mockResolvedValue(undefined);
    vi.spyOn(receipts, 'addReceipt').mockImplementation(async (sql, receipt) => {
      await sql.run('DELETE FROM receipts WHERE id = ?', receipt.id);
      await addReceipt(sql, receipt);
    });
  },
  'G6: a mask that lets all through': () => {
    vi.spyOn(mask, 'maskState').mockImplementation((packed) => updateOf(unpack(packed)));
  },
  'G7: removals that are not sent': () => {
    const { build } = FrameBuilder.prototype;
    vi.spyOn(FrameBuilder.prototype, 'build').mockImplementation(function () {
      return { ...build.call(this), removed: undefined };
    });
  },
  'G8: a merge in which the last writer wins': () => {
    const { mergeValues } = merge;
    vi.spyOn(merge, 'mergeValues').mockImplementation((fields, sides) =>
      mergeValues(fields, { ...sides, base: sides.theirs }),
    );
  },
  'G9: a stale check that is skipped': () => {
    vi.spyOn(stale, 'refuseStale').mockResolvedValue();
  },
};

afterEach(() => vi.restoreAllMocks());

test.each(Object.keys(BUGS))('%s: the simulation notices', async (bug) => {
  const guarantee = bug.slice(0, 'G1'.length);
  BUGS[bug]();
  const broken = new Set();
  for (let seed = 1; seed <= MOST_SEEDS && !broken.has(guarantee); seed += 1) {
    const { violations } = await simulate(seed);
    for (const violation of violations) broken.add(violation.slice(0, guarantee.length));
  }
  expect([...broken]).toContain(guarantee);
});

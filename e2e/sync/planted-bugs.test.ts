import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import * as stale from '#shared/engine/stale';
import * as merge from '#shared/fields/merge';
import * as mask from '#shared/replication/mask-state';
import { unpack, updateOf } from '#shared/replication/segments';
import * as inbox from '../../server/commit/inbox';
import * as dataFolder from '../../server/data-folder';
import * as transitions from '../../server/queue/transitions';
import * as receipts from '../../server/store/receipts';
import { Bulletin } from '../../server/sync/bulletin';
import { Downstream } from '../../server/sync/downstream';
import { FrameBuilder } from '../../server/sync/frame-builder';
import { simulate } from './simulation/run';

/** Each bug shows in most seeds. Trying a few keeps these tests from hanging on any one. */
const MAX_SEEDS = 20;
const ROUNDS = 2;

function answerEarly(database, work) {
  return new Promise((resolve, reject) => {
    const hasty = async (sql) => {
      const result = await work(sql);
      if (result?.verdicts?.length > 0) resolve(result);
      await nextTurn();
      return result;
    };
    database.transaction(hasty).then(resolve, reject);
  });
}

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
  'G2: verdicts that lag behind their effects, which are then predicted again': () => {
    const [{ push }, { newsFor }] = [Downstream.prototype, Bulletin.prototype];
    vi.spyOn(Bulletin.prototype, 'newsFor').mockImplementation(function (...reader) {
      return { ...newsFor.apply(this, reader), verdicts: [] };
    });
    vi.spyOn(Downstream.prototype, 'push').mockImplementation(function (bulletin) {
      push.call(this, bulletin);
      const user = { username: this.link.username, groups: [] };
      const { verdicts } = newsFor.call(bulletin, user, this.hello.device);
      for (const verdict of verdicts) this.repeat(verdict);
    });
  },
  'G3: verdicts that leave before their commit': () => {
    const { openDatabase } = dataFolder;
    vi.spyOn(dataFolder, 'openDatabase').mockImplementation(async (...place) => {
      const database = await openDatabase(...place);
      return { ...database, transaction: (work) => answerEarly(database, work) };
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
  'G10: a run that was under way at a stop, and goes to the back of the queue': () => {
    const { requeue } = transitions;
    vi.spyOn(transitions, 'requeue').mockImplementation((transaction, run) =>
      requeue(transaction, run, { seq: transaction.nextSeq() }),
    );
  },
};

const guaranteeIn = (text) => text.split(':')[0];

afterEach(() => vi.restoreAllMocks());

test.each(Object.keys(BUGS))('%s: the simulation notices', async (bug) => {
  const guarantee = guaranteeIn(bug);
  BUGS[bug]();
  const broken = new Set();
  for (let seed = 1; seed <= MAX_SEEDS && !broken.has(guarantee); seed += 1) {
    const { violations } = await simulate(seed, ROUNDS);
    for (const violation of violations) broken.add(guaranteeIn(violation));
  }
  expect([...broken]).toContain(guarantee);
});

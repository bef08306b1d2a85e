import { labelOf } from '#shared/model/names';
import { Refusal } from '#shared/model/problem';
import type { SqlTriggerDefinition } from '#shared/model/sql-trigger';
import type { Transaction } from '../commit/transaction';
import type { Link } from '../connections/link';
import type { Core } from '../core';
import { tellAdmins } from '../queue/failures';
import { changeInstallation, type Installation } from '../store/sql-triggers';
import { causeOf, REMOVED, type Aimed } from './aims';
import { designOf } from './design';
import { DIALECTS } from './dialects/registry';

const RETRY_MILLISECONDS = 10_000;
const INSPECT_MILLISECONDS = 30_000;

/** What installing would run now. Without a trigger, what removing would. */
export async function scriptFor(
  link: Link,
  id: string,
  trigger?: SqlTriggerDefinition,
): Promise<string[]> {
  return DIALECTS[link.kind].script(link, id, trigger && (await designOf(link, id, trigger)));
}

/** Installs, removes or inspects one trigger, and notes what came of it. */
export async function attend(core: Core, { installation, aim }: Aimed): Promise<void> {
  const { trigger, connection } = installation;
  const isReached = installation.reached === aim;
  const found = await core.connections
    .use(connection, (link) => (isReached ? inspect : apply)(core, link, { installation, aim }))
    .catch((error): Partial<Installation> => {
      if (!(error instanceof Refusal)) throw error;
      // An outage is no damage, and the listener's health tells of it.
      const isOutage = isReached && error.problem.code === 'failed';
      return isOutage ? {} : { problem: causeOf(error) };
    });

  const wait = isReached || found.reached ? INSPECT_MILLISECONDS : RETRY_MILLISECONDS;
  const change = { ...found, trigger, connection, attempted: aim, due: core.now() + wait };
  await core.committer.write((transaction) =>
    noteFinding(core, transaction, installation, (current) =>
      // An admin may have asked for a repair meanwhile.
      isReached && current.reached !== aim ? {} : change,
    ),
  );
}

/** Admins hear of a new problem, since changes are missed for as long as nobody looks. */
export async function noteFinding(
  core: Core,
  transaction: Transaction,
  known: Installation,
  change: (current: Installation) => Partial<Installation>,
): Promise<void> {
  const { before, after } = await changeInstallation(transaction.sql, known, change);
  if (before.problem !== null || after.problem === null) return;
  await tellAdmins(core, transaction, {
    title: `The SQL trigger ${labelOf(after.trigger)} needs attention`,
    body: after.problem,
    link: '/studio?page=sqlTriggers',
  });
}

async function apply(core: Core, link: Link, aimed: Aimed): Promise<Partial<Installation>> {
  const { installation, aim } = aimed;
  const { id, trigger } = installation;
  const script = await scriptFor(link, id, aim === REMOVED ? undefined : trigger);
  for (const statement of script) await link.query(statement);
  if (aim === REMOVED) return { reached: aim, problem: null };
  return { reached: aim, problem: null, fingerprint: await fingerprintOf(core, link, id) };
}

/** Damage is shown until it is repaired, even if it is undone: changes may have been missed. */
async function inspect(core: Core, link: Link, aimed: Aimed): Promise<Partial<Installation>> {
  const { id, trigger, fingerprint } = aimed.installation;
  if (aimed.aim === REMOVED) return {};
  await designOf(link, id, trigger);
  if ((await fingerprintOf(core, link, id)) === fingerprint) return {};
  return { problem: 'Its SQL has been changed, disabled or removed in the database.' };
}

async function fingerprintOf(core: Core, link: Link, id: string): Promise<string> {
  await link.prepare();
  return core.vault.derive(await DIALECTS[link.kind].inspect(link, id));
}

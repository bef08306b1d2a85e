import { ROOT } from '#shared/draft/cells';
import { labelIn, objectAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import { isRecord } from '#shared/model/document';
import type { Person } from '#shared/model/user';
import { runAsWarnings } from '#shared/publish/run-as';
import { warningsIn } from '#shared/publish/warnings';
import { NOUNS, ruleLabel, settingLabel } from '#shared/publish/wording';
import { translate } from '../../language/translate.svelte';
import { eventOf, listOf } from '../nodes';
import type { Studio } from '../studio.svelte';

export interface Problem {
  /** Stays the same while others come and go, so that a row never changes what it leads to. */
  readonly id: string;
  readonly node: string;
  /** The keys that lead from the node to the setting. */
  readonly path: readonly string[];
  /** Such as "Inspection › Action Submit › Condition". */
  readonly place: string;
  readonly message: string;
  readonly blocks: boolean;
  /** The setting can only be removed. */
  readonly isStray?: boolean;
}

export function problemsIn(studio: Studio, people: ReadonlyMap<string, Person>): Problem[] {
  const { app, faults } = studio.review;
  const blocking = faults.map((it) => ({ ...it, path: it.path.map(String), blocks: true }));
  const doubts = [...warningsIn(app), ...runAsWarnings(app, people)];
  const warnings = doubts.flatMap(({ address, key, message }) => {
    const found = objectAt(studio.draft.file, address);
    return found ? { node: idOf(found), path: key ? [key] : [], message, blocks: false } : [];
  });
  const problems = new Map<string, Problem>();
  for (const finding of [...blocking, ...warnings]) {
    const { node, path, message } = finding;
    const id = JSON.stringify([node, path, message]);
    problems.set(id, { ...finding, id, place: placeOf(studio, node, path) });
  }
  return [...problems.values()];
}

function placeOf({ draft }: Studio, id: string, path: readonly string[]): string {
  const steps = draft.lineOf(id).flatMap((each) => {
    const node = draft.node(each);
    const list = listOf(draft, each);
    const noun = NOUNS[list];
    if (list === 'types') return labelIn(node);
    if (noun) return `${noun} ${labelIn(node)}`;
    if (list === 'grants') return 'Permissions';
    return isRecord(node) && node.rule ? ruleLabel(node) : [];
  });
  const event = eventOf(draft, id);
  if (event) steps.splice(1, 0, event);
  const key = path[0] === 'connector' ? (path[1] ?? path[0]) : path[0];
  const list = listOf(draft, id);
  const setting = key && list !== 'grants' ? [translate(settingLabel(list, key))] : [];
  return [...(id === ROOT ? ['App settings'] : steps), ...setting].join(' › ');
}

import { isObject, ROOT } from '#shared/draft/cells';
import { labelIn, objectAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import type { Person } from '#shared/model/user';
import { runAsWarnings } from '#shared/publish/run-as';
import { warningsIn } from '#shared/publish/warnings';
import { NOUNS, ruleLabel, settingLabel } from '#shared/publish/wording';
import { translate } from '../../language/translate.svelte';
import type { Studio } from '../studio.svelte';

export interface Problem {
  readonly node: string;
  readonly key?: string;
  /** Such as "Inspection › Action Submit › Condition". */
  readonly place: string;
  readonly message: string;
  readonly blocks: boolean;
  /** The keys that lead from the node to a value that can only be removed. */
  readonly stray?: readonly string[];
}

export function problemsIn(studio: Studio, people: ReadonlyMap<string, Person>): Problem[] {
  const { app, faults } = studio.review;
  const blocking = faults.map(({ node, path, message, isStray }) => {
    const stray = isStray ? path.map(String) : undefined;
    return { node, key: path[0]?.toString(), message, blocks: true, stray };
  });
  const doubts = [...warningsIn(app), ...runAsWarnings(app, people)];
  const warnings = doubts.flatMap(({ address, key, message }) => {
    const found = objectAt(studio.draft.file, address);
    return found ? { node: idOf(found), key, message, blocks: false } : [];
  });
  return [...blocking, ...warnings].map((it) => ({
    ...it,
    place: placeOf(studio, it.node, it.key),
  }));
}

function placeOf({ draft }: Studio, id: string, key: string | undefined): string {
  const listOf = (each: string): string => String(draft.spotOf(each)?.list);
  const steps = draft.lineOf(id).flatMap((each) => {
    const [node, noun] = [draft.node(each), NOUNS[listOf(each)]];
    if (listOf(each) === 'types') return labelIn(node);
    if (noun) return `${noun} ${labelIn(node)}`;
    if (listOf(each) === 'grants') return 'Permissions';
    return isObject(node) && node.rule ? ruleLabel(node) : [];
  });
  const setting = key && listOf(id) !== 'grants' ? [translate(settingLabel(listOf(id), key))] : [];
  return [...(id === ROOT ? ['App settings'] : steps), ...setting].join(' › ');
}

import type { JsonObject } from '#shared/draft/cells';
import { labelIn, textAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import { SPARE } from '#shared/model/pipeline';
import { ruleTypes } from '#shared/rules/registry';
import { plural } from '../../language/language';
import { translate } from '../../language/translate.svelte';
import { eventOf, nodesAt, rulesUnder } from '../nodes';
import type { Studio } from '../studio.svelte';
import { blankRule, canRun } from './catalogue';
import { prose } from './controls';
import type { Subject } from './editing.svelte';
import { shelfOf, type Shelf } from './looks';
import { usesOf } from './named-rules';
import { titleOf } from './sentence';

/** One line of the library. */
export interface Entry {
  readonly label: string;
  readonly summary: string;
  readonly shelf: Shelf;
  readonly rule: JsonObject;
  /** The id of a named rule. */
  readonly named?: string;
  /** The id of a rule that stands in a tree, and has to be given a name before it is shared. */
  readonly placed?: string;
  /** The id of a rule that was deleted from one of the pipeline's trees. */
  readonly spare?: string;
}

// Not translated: this is a key.
export const LOCAL: Shelf = 'Local rules';

/** In a pipeline, every rule that its events hold or held is a local rule, for any of them to use. */
export function entriesFor({ file, draft, review }: Studio, { node, tree }: Subject): Entry[] {
  const owner = (tree.event && draft.node(node)) ?? {};
  const named = nodesAt(file, 'namedRules')
    .filter((it) => idOf(it) !== node && canRun(it, tree.place))
    .map((it) => {
      const rule = { rule: 'namedRule', name: textAt(it, 'name') };
      const uses = plural(usesOf(file, it.name).length, '# use', '# uses');
      const titles = nodesAt(it, 'rules').map((inner) => titleOf(inner, review.app, tree.type));
      return {
        label: labelIn(it),
        summary: [uses, ...titles].join(' · '),
        shelf: usesOf(owner, it.name).length > 0 ? LOCAL : shelfOf(rule),
        rule,
        named: idOf(it),
      };
    });
  const builtIn = [...ruleTypes].map(([name, { label, summary, category }]) => ({
    label: translate(label),
    summary: prose(summary),
    shelf: category,
    rule: blankRule(name),
  }));
  const placed = rulesUnder(owner).map((rule) => {
    const summary = `In ${eventOf(draft, idOf(rule))}`;
    return { label: titleOf(rule, review.app), summary, shelf: LOCAL, rule, placed: idOf(rule) };
  });
  const spare = nodesAt(owner, SPARE)
    .filter((rule) => canRun(rule, tree.place))
    .map((rule) => {
      const label = titleOf(rule, review.app);
      return { label, summary: 'In no event', shelf: LOCAL, rule, spare: idOf(rule) };
    });
  const fits = ({ rule }: Entry): boolean => rule.rule !== 'namedRule' && canRun(rule, tree.place);
  return [...named, ...[...builtIn, ...placed].filter(fits), ...spare];
}

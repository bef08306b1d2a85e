import { PLACES } from '#shared/publish/check-rules';
import { ruleTypes } from '#shared/rules/registry';
import { commonSettings, type Category, type RuleType } from '#shared/rules/rule';
import { code, GENERATED, table } from './markdown';
import { flattened, settingsTable } from './settings';

type Entry = [name: string, type: RuleType];

const INTRODUCTION = `A rule is one step of an action, a trigger, a process or a pipeline. In the [app file](app-file.md) it is an object whose key \`rule\` says which one it is. Publishing refuses a rule in a place where it cannot run.

\`\`\`json
{ "rule": "setField", "when": "F[\\"urgent\\"]", "field": "due", "value": "TODAY() + 1" }
\`\`\`

Expressions, conditions, templates, filters and sorts are written as in [Expressions](expressions.md), and JavaScript as in [Scripts](scripts.md).`;

export function rulesPage(): string {
  const entries = [...ruleTypes];
  const categories = [...new Set(entries.map(([, { category }]) => category))];
  const entriesIn = (category: Category): Entry[] =>
    entries.filter(([, type]) => type.category === category);
  const overview = categories.map((it) => [it, entriesIn(it).map(linkTo).join(', ')]);
  const { rule, ...common } = commonSettings;
  return [
    GENERATED,
    '# Rules',
    INTRODUCTION,
    table(['Category', 'Rules'], overview),
    'Every rule has these settings beside its own.',
    settingsTable(flattened(common)),
    ...categories.flatMap((it) => [`## ${it}`, ...entriesIn(it).flatMap(section)]),
  ].join('\n\n');
}

function linkTo([, { label }]: Entry): string {
  return `[${label}](#${label.toLowerCase().replaceAll(' ', '-')})`;
}

function section([name, { label, summary, places, schema }]: Entry): string[] {
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' });
  const where = places ? `in ${list.format(places.map((it) => PLACES[it].label))}` : 'anywhere';
  const settings = flattened(schema.shape).filter(([key]) => !(key in commonSettings));
  return [
    `### ${label}`,
    summary,
    `${code(name)} runs ${where}.`,
    ...(settings.length > 0 ? [settingsTable(settings)] : []),
  ];
}

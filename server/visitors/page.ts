import { maskValues } from '#shared/access/mask';
import { isGranted, type Rights } from '#shared/access/rights';
import type { FieldDefinition } from '#shared/fields/definition';
import { EMPTY_APP, typeNamed, type App, type DocumentType } from '#shared/model/app';
import { appFile, type TypeDefinition } from '#shared/model/app-file';
import type { Document } from '#shared/model/document';
import type { User } from '#shared/model/user';
import type { VisitPage } from '#shared/model/visitor';
import { sieveFor, type Sieve } from './conditions';
import type { Titles } from './references';

/** The one access group of a visitor's copy of the app. Its member is whoever holds that copy. */
const GROUP = 'visitor';

interface Sight {
  readonly view: ReadonlySet<string>;
  readonly titles: Titles;
  readonly sieve: Sieve;
}

/**
 * An outsider gets far less than a device does: no other type, no rule, no name of a hidden field,
 * no comment and nothing of who works here (G6).
 */
export function pageFor(
  app: App,
  user: User,
  document: Document,
  rights: Rights,
  titles: Titles,
): Omit<VisitPage, 'visitor'> {
  const type = typeNamed(app, document.type);
  // A user, or a reference without a title, would be a name or an id that leads nowhere.
  const isPointer = (path: string): boolean =>
    ['reference', 'user'].includes(type.paths.get(path)?.type ?? '');
  const isShown = (path: string): boolean =>
    rights.view.has(path) && (!isPointer(path) || titles.has(path));
  const edit = new Set([...rights.edit].filter((path) => !isPointer(path)));
  const view = new Set([...type.paths.keys()].filter(isShown));
  const { id, status, version, createdAt, updatedAt, statusAt } = document;
  const fields = maskValues(type, view, document.fields);
  const { label, timezone } = app;
  const sight = { view, titles, sieve: sieveFor(app, type, view) };
  return {
    app: {
      ...EMPTY_APP.definition,
      label,
      timezone,
      types: [typeFor(type, user, status, { ...rights, view, edit }, sight)],
    },
    document: {
      id,
      type: type.name,
      status,
      version,
      createdBy: GROUP,
      createdAt,
      updatedAt,
      statusAt,
      fields,
    },
  };
}

function typeFor(
  type: DocumentType,
  user: User,
  status: string,
  rights: Rights,
  sight: Sight,
): TypeDefinition {
  const { name, label } = type;
  const { view, edit } = rights;
  const shown = (names: Iterable<string>): string[] => [...names].filter((path) => view.has(path));
  // `items` in a grant would open every column, so those that are only read are excepted.
  const grants = [
    { view: '*' },
    { edit: shown(edit), except: shown(view).filter((it) => !edit.has(it) && it.includes('.')) },
  ];
  const actions = [...type.actions.values()]
    .filter((action) => action.kind === 'user' && !action.hidden)
    .filter((action) => isGranted(action, status, user, rights))
    .map((action) => ({ name: action.name, label: action.label, from: { [status]: [GROUP] } }));

  const file = {
    name,
    label,
    title: shown(type.definition.title),
    actions,
    statuses: [
      {
        name: status,
        label: type.statuses.get(status)?.label,
        color: type.statuses.get(status)?.color,
      },
    ],
    sections: type.sections
      .map((section) => ({
        name: section.name,
        label: section.label,
        fields: shown(section.fields),
        shownWhen: sight.sieve(section.shownWhen),
      }))
      .filter((section) => section.fields.length > 0),
    accessGroups: [{ name: GROUP, members: ['creator'], grants }],
  };
  const [parsed] = appFile.parse({ format: 1, types: [file] }).types as [TypeDefinition];
  return { ...parsed, fields: fieldsFor(type.definition.fields, sight) };
}

/** Other expressions may name hidden fields, so they stay behind. The server checks what is sent. */
function fieldsFor<T extends FieldDefinition>(
  fields: readonly T[],
  sight: Sight,
  line?: string,
): T[] {
  const { view, titles, sieve } = sight;
  const pathOf = ({ name }: T): string => (line ? `${line}.${name}` : name);
  return fields
    .filter((field) => view.has(pathOf(field)))
    .map((field) => {
      const shownWhen = sieve(field.shownWhen, line);
      return {
        ...field,
        default: undefined,
        computed: undefined,
        min: undefined,
        // A plain count names nothing, and tells the form when to stop offering another file.
        max: /^\d+$/.test(field.max ?? '') ? field.max : undefined,
        shownWhen,
        required: shownWhen === field.shownWhen ? sieve(field.required, line) : undefined,
        ...(field.type === 'lines' && { fields: fieldsFor(field.fields, sight, field.name) }),
        ...(field.type === 'reference' && asChoice(titles.get(pathOf(field)))),
      };
    });
}

/** The visitor's copy has no other documents, so a reference becomes a choice among its titles. */
function asChoice(titles: ReadonlyMap<string, string> = new Map()): object {
  const options = [...titles].map(([name, title]) => ({ name, label: title || '–' }));
  return { type: 'choice', options, to: undefined };
}

import { maskValues } from '#shared/access/mask';
import { isGranted, type Rights } from '#shared/access/rights';
import type { FieldDefinition } from '#shared/fields/registry';
import { EMPTY_APP, typeNamed, type App, type DocumentType } from '#shared/model/app';
import { appFile, type TypeDefinition } from '#shared/model/app-file';
import type { Document } from '#shared/model/document';
import type { User } from '#shared/model/user';
import type { VisitPage } from '#shared/model/visitor';

/** The one access group of a visitor's copy of the app. Its member is whoever holds that copy. */
const GROUP = 'visitor';

/**
 * An outsider gets far less than a device does: no other type, no rule, no name of a hidden field,
 * no comment and nothing of who works here (G6).
 */
export function pageFor(
  app: App,
  user: User,
  document: Document,
  rights: Rights,
): Omit<VisitPage, 'visitor'> {
  const type = typeNamed(app, document.type);
  // A reference or a user would be an id or a name that leads nowhere for a visitor.
  const isShown = (path: string): boolean =>
    rights.view.has(path) && !['reference', 'user'].includes(type.paths.get(path)?.type ?? '');
  const view = new Set([...type.paths.keys()].filter(isShown));
  const { id, status, version, createdAt, updatedAt, statusAt } = document;
  const fields = maskValues(type, view, document.fields);
  const { label, timezone } = app;
  return {
    app: {
      ...EMPTY_APP.definition,
      label,
      timezone,
      types: [typeFor(type, user, status, { ...rights, view })],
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

function typeFor(type: DocumentType, user: User, status: string, rights: Rights): TypeDefinition {
  const { name, label } = type;
  const { view, edit } = rights;
  const shown = (names: Iterable<string>): string[] => [...names].filter((path) => view.has(path));
  // `items` in a grant would open every column, so those that are only read are excepted.
  const grants = [
    { view: '*' },
    { edit: shown(edit), except: shown(view).filter((it) => !edit.has(it) && it.includes('.')) },
  ];
  const actions = [...type.actions.values()]
    .filter((action) => action.kind === 'user' && isGranted(action, status, user, rights))
    .map((action) => ({ name: action.name, label: action.label, from: { [status]: [GROUP] } }));

  const file = {
    ...{ name, label, title: shown(type.definition.title), actions },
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
      }))
      .filter((section) => section.fields.length > 0),
    accessGroups: [{ name: GROUP, members: ['creator'], grants }],
  };
  const [parsed] = appFile.parse({ format: 1, types: [file] }).types as [TypeDefinition];
  return { ...parsed, fields: fieldsFor(type.definition.fields, view, '') };
}

/** Expressions may name hidden fields, so they stay behind. The server checks what is sent. */
function fieldsFor<T extends FieldDefinition>(
  fields: readonly T[],
  view: ReadonlySet<string>,
  prefix: string,
): T[] {
  return fields
    .filter(({ name }) => view.has(prefix + name))
    .map((field) => ({
      ...field,
      ...{
        default: undefined,
        computed: undefined,
        min: undefined,
        max: undefined,
        shownWhen: undefined,
      },
      required: field.required?.toLowerCase() === 'true' && !field.shownWhen ? 'true' : undefined,
      ...(field.type === 'lines' && { fields: fieldsFor(field.fields, view, `${field.name}.`) }),
    }));
}

import { ExpressionError, type Span } from '../errors';
import { MAX_NESTING } from '../limits';
import { findProperty, type NamedRoot, propertyNamed, USER_KEYS } from '../roots';
import type { FieldShape } from '../scope';
import { suggestion } from '../suggest';
import { columnAfter, literalText, type NodeOf, type Step } from '../syntax/tree';
import type { CheckContext, Findings } from './findings';
import { BOOLEAN, describeShape, listOf, type Shape, shapeOfKind, TEXT, UNKNOWN } from './shapes';

type Holder = Shape & { kind: 'document' | 'line' };

/** Follows a path and notes what it reads. Throws at the first step that cannot be taken. */
export function pathShape(path: NodeOf<'path'>, findings: Findings): Shape {
  if (!findings.use(path.root, path)) return UNKNOWN;
  let shape = rootShape(path.root, findings.context, path);
  for (const [index, step] of path.steps.entries()) {
    shape = stepShape(shape, step, columnAfter(path.steps, index), findings);
  }
  return path.steps.some((step) => step.kind === 'each') ? listOf(shape) : shape;
}

function rootShape(root: NamedRoot, { type, line, itemType }: CheckContext, span: Span): Shape {
  switch (root) {
    case 'F':
    case 'L':
    case 'REF':
    case 'DOC':
    case 'OLD':
    case 'NEW':
      return type ? { kind: 'document', type, through: [] } : UNKNOWN;
    case 'SRL': {
      const field = line === undefined ? undefined : type?.fields.get(line);
      if (!type || !field) throw new ExpressionError('SRL can only be used on a line.', span);
      return { kind: 'line', owner: { kind: 'document', type, through: [] }, field };
    }
    case 'ITEM':
      return itemType ? { kind: 'document', type: itemType } : UNKNOWN;
    case 'USER':
      return { kind: 'user' };
    case 'CRUD':
      return TEXT;
    default:
      return UNKNOWN;
  }
}

function stepShape(
  shape: Shape,
  step: Step,
  column: string | undefined,
  findings: Findings,
): Shape {
  if (step.kind === 'section' && step.section === 'DOC') {
    const { path, kind } = propertyNamed(step.name, step);
    if (shape.kind === 'document') findings.read(path, shape.through);
    else if (shape.kind !== 'unknown') throw new ExpressionError('Only a document has DOC.', step);
    return shapeOfKind(kind);
  }
  if (shape.kind === 'unknown' || shape.kind === 'object') return UNKNOWN;

  const name = nameOf(step);
  if (shape.kind === 'list') {
    if (name === undefined) return shape.item;
    const message = 'This is a list. Pick one item with [0], or all of them with [*].';
    throw new ExpressionError(message, step);
  }
  if (shape.kind !== 'document' && shape.kind !== 'line' && shape.kind !== 'user') {
    throw new ExpressionError(`There is nothing to pick from ${describeShape(shape)}.`, step);
  }
  if (name === undefined) throw new ExpressionError('A name in quotes is needed here.', step);
  if (shape.kind !== 'document' && shape.kind !== 'line') return userShape(name, step);
  return fieldShape(shape, name, step, column, findings);
}

function nameOf(step: Step): string | undefined {
  if (step.kind === 'each') return undefined;
  return step.kind === 'section' ? step.name : literalText(step.key);
}

function userShape(name: string, span: Span): Shape {
  const names = Object.keys(USER_KEYS);
  if (!names.includes(name)) {
    throw new ExpressionError(`USER has no "${name}". It has ${names.join(', ')}.`, span);
  }
  if (name === 'groups') return listOf(TEXT);
  return name === 'admin' ? BOOLEAN : TEXT;
}

function fieldShape(
  holder: Holder,
  name: string,
  step: Step,
  column: string | undefined,
  findings: Findings,
): Shape {
  const owner = holder.kind === 'line' ? holder.owner : holder;
  const { field, path } = findField(holder, name, step);
  const section = step.kind === 'section' ? step.section : 'F';
  if (section === 'L' && field.kind !== 'lines') {
    throw new ExpressionError(`The field "${name}" has no lines. Write F["${name}"].`, step);
  }
  // Where the path goes on to a column, that is all that it reads of the lines.
  if (field.kind !== 'lines' || column === undefined) findings.read(path, owner.through);

  if (section === 'REF') {
    const type = field.to === undefined ? undefined : findings.context.types.get(field.to);
    if (!type) throw new ExpressionError(`The field "${name}" is not a reference.`, step);
    if ((owner.through?.length ?? 0) >= MAX_NESTING) {
      throw new ExpressionError(`At most ${MAX_NESTING} references can be followed.`, step);
    }
    return { kind: 'document', type, through: owner.through && [...owner.through, path] };
  }
  return field.kind === 'lines' ? listOf({ kind: 'line', owner, field }) : shapeOfKind(field.kind);
}

function findField(holder: Holder, name: string, span: Span): { field: FieldShape; path: string } {
  if (holder.kind === 'line') {
    const { name: lines, columns = new Map<string, FieldShape>() } = holder.field;
    const column: FieldShape | undefined =
      name === '_id' ? { name, kind: 'text' } : columns.get(name);
    if (column) return { field: column, path: `${lines}.${name}` };
    const advice = suggestion(name, columns.keys());
    throw new ExpressionError(`The lines "${lines}" have no column "${name}".${advice}`, span);
  }
  const { type } = holder;
  const field = type.fields.get(name);
  if (field) return { field, path: name };
  const property = findProperty(name);
  if (property) return { field: { name, kind: property.kind }, path: property.path };
  const lines = [...type.fields.values()].find(({ columns }) => columns?.has(name));
  if (lines) {
    const column = `L["${lines.name}"][*].F["${name}"]`;
    throw new ExpressionError(`"${name}" is a column. For all its values, write ${column}.`, span);
  }
  const advice = suggestion(name, type.fields.keys());
  throw new ExpressionError(`The type "${type.name}" has no field "${name}".${advice}`, span);
}

import { executeAction, executeProcess, executeTrigger } from '#shared/engine/automation';
import { Context } from '#shared/engine/context';
import { execute } from '#shared/engine/execute';
import { conclude, refused, type Outcome } from '#shared/engine/outcome';
import { Run, type Origin } from '#shared/engine/run';
import { auditOf, fires, save } from '#shared/engine/save';
import type { Scope } from '#shared/expressions/scope';
import { bindFilter } from '#shared/filters/bind';
import type { Filter } from '#shared/filters/filter';
import { matcher } from '#shared/filters/match';
import { processNamed, refuseUnknownParameters, typeNamed, type App } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import type { TestRequest } from '#shared/model/test-run';
import { SYSTEM_USER } from '#shared/model/user';
import { playItem } from './play-item';
import type { Scene } from './scene';

type Request<Kind> = Extract<TestRequest, { kind: Kind }>;

/** Enters the engine as the real thing would. */
export function play(scene: Scene, request: TestRequest, origin: Origin): Promise<Outcome> {
  if (request.kind === 'action') return playAction(scene, request, origin);
  if (request.kind === 'trigger') return playTrigger(scene, request, origin);
  if (request.kind !== 'process') return playItem(scene.host, request, origin);
  const { name, parameters } = request;
  refuseUnknownParameters(processNamed(scene.host.app, name), parameters);
  return executeProcess({ kind: 'process', process: name, parameters }, origin, scene.host);
}

async function playAction(
  scene: Scene,
  { type: typeName, name, document: chosen, fields, answers, info }: Request<'action'>,
  origin: Origin,
): Promise<Outcome> {
  const { host } = scene;
  const type = typeNamed(host.app, typeName);
  const action = type.actions.get(name);
  if (!action) throw new Refusal('not_found', `${type.label} has no action named "${name}".`);
  if (fields && action.kind !== 'user') {
    throw new Refusal('invalid', 'Only a user action takes edits.', { field: 'fields' });
  }
  const { id } = await scene.add(type, chosen);
  const named = { type: type.name, action: name, answers };
  if (action.kind === 'user') {
    const command = { ...named, id: origin.id, kind: 'act', document: id, fields } as const;
    return execute(command, { user: origin.user }, host);
  }

  const task = { ...named, kind: 'action', info } as const;
  const runAs = action.runAs === undefined ? undefined : host.server?.user(action.runAs);
  const starter = action.kind === 'bulk' ? origin : { ...origin, user: runAs ?? SYSTEM_USER };
  const roots = { event: info, timezone: action.timezone ?? host.app.timezone };
  const bind = (scope: Scope): Filter => bindFilter(action.filter ?? '', type, scope);
  const applies = matcher(await new Run(host, starter).compute(bind, roots, 'The filter'));
  return executeAction({ task, action, id, applies }, starter, host);
}

/** A vetoable trigger is played as part of its save, and so with the others that the change fires. */
async function playTrigger(
  scene: Scene,
  request: Request<'trigger'>,
  origin: Origin,
): Promise<Outcome> {
  const { name, crud } = request;
  const host = { ...scene.host, app: withActiveTrigger(scene.host.app, request) };
  const type = typeNamed(host.app, request.type);
  const trigger = type.triggers.find((candidate) => candidate.name === name);
  if (!trigger) throw new Refusal('not_found', `${type.label} has no trigger named "${name}".`);

  const document = await scene.add(type, request.document);
  const changed = await scene.changed(document, request);
  const before = crud === 'create' ? null : document;
  const after = crud === 'delete' ? null : changed;
  if (!fires(trigger, before, after)) {
    return refused({ code: 'condition', message: `This change does not fire ${trigger.label}.` });
  }

  const run = new Run(host, origin);
  scene.put(document.id, trigger.vetoable ? before : after);
  if (trigger.vetoable) {
    return conclude(run, async () => {
      await run.workspace.load(document.id);
      run.workspace.put(document.id, after);
      await save(Context.root(run), document.id);
      return undefined;
    });
  }
  const { user } = origin;
  const change = { crud, old: before ?? changed, new: after ?? document, by: user.username };
  const audit = auditOf(run, user, before, after);
  const task = { kind: 'trigger', type: type.name, trigger: name, ...change, audit } as const;
  return executeTrigger({ ...task, isUndecided: true }, { ...origin, user: SYSTEM_USER }, host);
}

/** A trigger can be tried before it is switched on. */
function withActiveTrigger(app: App, request: Request<'trigger'>): App {
  const type = typeNamed(app, request.type);
  const triggers = type.triggers.map((it) =>
    it.name === request.name ? { ...it, active: true } : it,
  );
  return { ...app, types: new Map(app.types).set(type.name, { ...type, triggers }) };
}

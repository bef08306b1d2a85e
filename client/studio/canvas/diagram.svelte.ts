import type { Viewport } from '@xyflow/svelte';
import { createContext } from 'svelte';
import type { Draft } from '#shared/draft/draft';
import { nameIn } from '#shared/draft/read';
import { removeNode } from '#shared/draft/references';
import { useReplica } from '../../session/live-replica.svelte';
import { notices } from '../../ui/notices.svelte';
import { optionsIn, userGroupOptions } from '../controls/options';
import type { SettingOption } from '../controls/setting';
import { useStudioNavigation } from '../navigation.svelte';
import { useStudio } from '../studio.svelte';
import { Test } from '../test/test.svelte';
import { liveCounts } from './counts.svelte';
import { addPiece, connect, disconnect, removeStatus, type Piece } from './edits';
import { shifted, snapped, type Point } from './geometry';
import { graphOf, isAction, type Shape } from './graph';
import { arrange, freeSpot, place, ROW, type Positions } from './layout';
import { pathOf } from './path';

// After an action's id, these select its rules and its test.
export const RULES = '/rules';
const TEST = '/test';

/** One type's workflow as an admin has it open: what the canvas and its panes show and do. */
export class Diagram {
  readonly studio = useStudio();
  readonly navigation = useStudioNavigation();
  readonly #live = useReplica();
  readonly counts = liveCounts(this.#live, () => nameIn(this.node));
  isLocked = $state(false);
  /** The shape that has just been added, until something else is selected. */
  added: string | undefined;
  /** Where the canvas was left, to return to from an action's rules. */
  viewport: Viewport | undefined;
  /** The latest, kept so that it can be run again after the rules have been mended. */
  test = $state.raw<Test>();
  #lastPositions: Positions | undefined;
  #lastOpened: string | undefined;

  readonly node = $derived.by(() => this.studio.node(this.type));
  readonly graph = $derived(graphOf(this.node));
  readonly positions = $derived.by(() => place(this.graph, this.#lastPositions));
  readonly compiled = $derived.by(() => this.studio.compiledType(this.type));
  readonly isTesting = $derived(!!this.test && this.navigation.selected === this.test.node + TEST);
  readonly path = $derived(pathOf(this.graph, this.isTesting ? this.test : undefined));
  readonly statusOptions = $derived(optionsIn(this.node, 'statuses'));

  /** The first fault of each status and action, those of its rules included. */
  readonly faults: Partial<Record<string, string>> = $derived(
    Object.fromEntries(
      this.studio.review.faults
        .toReversed()
        .map(({ node, message }) => [this.studio.draft.lineOf(node)[2] ?? node, message]),
    ),
  );

  /** The action whose rules are open. They stay open when a rule is deselected or deleted. */
  readonly opened = $derived.by(() => {
    const { selected = '' } = this.navigation;
    const { shapes, connections } = this.graph;
    if (shapes.has(selected) || connections.has(selected) || this.isTesting) return undefined;
    if (selected.endsWith(RULES)) return selected.slice(0, -RULES.length);
    const [, , action, rule] = this.studio.draft.lineOf(selected);
    return rule ? action : this.#lastOpened;
  });

  constructor(readonly type: string) {
    $effect(() => {
      this.#lastPositions = this.positions;
    });
    $effect(() => {
      this.#lastOpened = this.opened;
    });
  }

  /** Those that a connection into this action can name. */
  groupOptions(action: string): SettingOption[] {
    const isBulk = this.graph.shapes.get(action)?.kind === 'bulk';
    return isBulk ? userGroupOptions(this.studio.file) : optionsIn(this.node, 'accessGroups');
  }

  add(piece: Piece, position: Point, also?: (draft: Draft, id: string) => void): void {
    this.added = this.studio.edit((draft) => {
      this.#store();
      const id = addPiece(draft, this.type, piece, snapped(position));
      also?.(draft, id);
      return id;
    });
    this.navigation.select(this.added);
  }

  /** Below the selected shape, or else at `start`. */
  addNext(piece: Piece, start: Point): void {
    const { selected = '' } = this.navigation;
    const last = this.positions.get(selected);
    // Two statuses leave a row for the action that will lead from one to the other.
    const isAfterStatus = this.graph.shapes.get(selected)?.kind === 'status';
    const gap = piece === 'status' && isAfterStatus ? 2 * ROW : ROW;
    this.add(piece, freeSpot(last ? shifted(last, 0, gap) : start, this.positions));
  }

  move(moved: Positions): void {
    this.studio.edit(() => this.#store(moved));
  }

  arrange(): void {
    this.#lastPositions = arrange(this.graph);
    this.move(this.#lastPositions);
  }

  /** A line drawn from one shape to another. Between two statuses it brings an action with it. */
  draw(sourceId: string, targetId: string, isError: boolean): void {
    const [source, target] = [this.graph.shapes.get(sourceId), this.graph.shapes.get(targetId)];
    if (!source || !target || source === target || target.kind === 'loose') return;
    if (isAction(source) && isAction(target)) {
      notices.tell('info', 'An action leads to a status, and the next action starts from there.');
    } else if (isAction(source)) {
      const role = isError ? 'errorStatus' : 'to';
      this.studio.edit((draft) => connect(draft, { action: source.id, role, status: target.name }));
    } else if (isAction(target)) {
      this.studio.edit((it) =>
        connect(it, { action: target.id, role: 'from', status: source.name }),
      );
    } else this.#bridge(source, target);
  }

  /** Shapes and connections alike. */
  remove(ids: readonly string[]): void {
    const { shapes, connections } = this.graph;
    const isRemoved = (id: string): boolean => ids.includes(id);
    this.studio.edit((draft) => {
      for (const connection of connections.values()) {
        const { id, source, target, isLoose } = connection;
        const hasLostEnd = isLoose && [source, target].some(isRemoved);
        if (isRemoved(id) || hasLostEnd) disconnect(draft, connection);
      }
      for (const shape of ids.flatMap((id) => shapes.get(id) ?? [])) {
        if (shape.kind === 'status') removeStatus(draft, this.type, shape.id);
        if (isAction(shape)) removeNode(draft, shape.id);
      }
    });
    this.navigation.select(undefined);
  }

  openTest(action: string): void {
    if (this.test?.node !== action) this.test = new Test(this.studio, this.#live, action);
    this.test.refresh();
    this.navigation.select(action + TEST);
  }

  #bridge(source: Shape, target: Shape): void {
    const [a, b] = [this.positions.get(source.id), this.positions.get(target.id)];
    if (!a || !b) return;
    const spot = freeSpot({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, this.positions);
    this.add('user', spot, (draft, action) => {
      connect(draft, { action, role: 'from', status: source.name });
      connect(draft, { action, role: 'to', status: target.name });
    });
  }

  /** Once one shape is placed by hand all are stored, so that colleagues see the same picture. */
  #store(moved?: Positions): void {
    const shown = this.positions;
    for (const { id, kind, position } of this.graph.shapes.values()) {
      const { x, y } = moved?.get(id) ?? shown.get(id) ?? {};
      if (kind === 'loose' || x === undefined || y === undefined) continue;
      if (x !== position?.x || y !== position.y) this.studio.draft.set(id, 'position', { x, y });
    }
  }
}

export const [useDiagram, provideDiagram] = createContext<Diagram>();

import { useSvelteFlow, type OnBeforeConnect, type OnConnectEnd } from '@xyflow/svelte';
import { tick, untrack } from 'svelte';
import type { Diagram } from './diagram.svelte';
import type { Piece } from './edits';
import { edgesOf, ERROR_HANDLE, movedAmong, nodesOf, withSelection } from './flow';
import type { FlowEdge, FlowNode } from './flow';
import { around, type Point } from './geometry';
import { pinching } from './pinch';
import { bringIntoView, FIT, focusPane, shapeIdOf, topOfView } from './view';

/** Keeps Svelte Flow in step with a diagram, and turns what is done there into edits. */
export class Surface {
  readonly #flow = useSvelteFlow();
  readonly pinching = pinching(this.#flow);
  element = $state<HTMLElement>();
  nodes = $state.raw<FlowNode[]>([]);
  edges = $state.raw<FlowEdge[]>([]);

  constructor(readonly diagram: Diagram) {
    $effect.pre(() => {
      const { graph, positions } = diagram;
      untrack(() => {
        this.nodes = nodesOf(graph, positions, this.nodes);
        this.edges = edgesOf(graph, this.edges);
      });
    });
    $effect.pre(() => {
      const { selected } = diagram.navigation;
      if (selected !== diagram.added) diagram.added = undefined;
      untrack(() => {
        this.nodes = withSelection(this.nodes, selected);
        this.edges = withSelection(this.edges, selected);
      });
      void tick().then(() => this.#showSelected());
    });
    $effect(() => {
      if (diagram.isTesting && diagram.test?.played) untrack(() => this.#showPath());
    });
  }

  /** `at` is on the screen. Without it, the diagram finds a place. */
  readonly add = (piece: Piece, at?: Point): void => {
    const { diagram, element } = this;
    if (!element) return;
    if (!at) return diagram.addNext(piece, topOfView(this.#flow, element));
    const isOnCanvas = element.contains(document.elementFromPoint(at.x, at.y));
    if (isOnCanvas) diagram.add(piece, around(this.#flow.screenToFlowPosition(at)));
  };

  readonly storePositions = (): void => {
    const moved = movedAmong(this.nodes, this.diagram.positions);
    if (moved.size > 0) this.diagram.move(moved);
  };

  /** The draft gets the connection, and the canvas then gets it from there. */
  readonly onbeforeconnect: OnBeforeConnect<FlowEdge> = ({ source, target, sourceHandle }) => {
    this.diagram.draw(source, target, sourceHandle === ERROR_HANDLE);
    return false;
  };

  /** A line may end anywhere on a shape, not only on a handle. */
  readonly onconnectend: OnConnectEnd = (event, { isValid, fromHandle }) => {
    const end = 'changedTouches' in event ? event.changedTouches[0] : event;
    const target = end && shapeIdOf(document.elementFromPoint(end.clientX, end.clientY));
    if (isValid || !target || !fromHandle) return;
    this.diagram.draw(fromHandle.nodeId, target, fromHandle.id === ERROR_HANDLE);
  };

  readonly onkeydown = (event: KeyboardEvent): void => {
    const { key, target } = event;
    if (target instanceof HTMLInputElement) return;
    const { navigation } = this.diagram;
    const focused = shapeIdOf(target as Element);
    if (key === 'Escape') navigation.select(undefined);
    if (focused && (key === 'Enter' || key === ' ')) navigation.select(focused);
    if (focused && key === 'Enter') {
      // Or the same press would go on to work whatever gets the focus.
      event.preventDefault();
      void focusPane();
    }
    if (key === 'Delete' || key === 'Backspace') this.#removeSelected();
  };

  /** With Ctrl or ⌘, Svelte Flow adds to its own selection instead. */
  pick(id: string, { ctrlKey, metaKey }: MouseEvent | TouchEvent): void {
    if (!ctrlKey && !metaKey) this.diagram.navigation.select(id);
  }

  #removeSelected(): void {
    const selected = [...this.nodes, ...this.edges].filter((it) => it.selected);
    if (!this.diagram.isLocked) this.diagram.remove(selected.map(({ id }) => id));
  }

  #showSelected(): void {
    const { positions, navigation } = this.diagram;
    const position = positions.get(navigation.selected ?? '');
    if (position && this.element) bringIntoView(this.#flow, this.element, position);
  }

  #showPath(): void {
    const nodes = this.nodes.filter(({ id }) => this.diagram.path.has(id));
    void this.#flow.fitView({ ...FIT, nodes });
  }
}

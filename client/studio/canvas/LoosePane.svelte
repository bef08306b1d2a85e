<script lang="ts">
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import { useBoard } from './board.svelte';
  import type { Shape } from './graph';
  import ItemPane from './ItemPane.svelte';

  let { shape }: { shape: Shape } = $props();
  const board = useBoard();

  function restore(): void {
    const spot = { parent: board.type, list: 'statuses' };
    const position = { x: 0, y: 0, ...board.positions.get(shape.id) };
    board.navigation.select(
      board.studio.edit((it) => it.insert(spot, { name: shape.name, position })),
    );
  }
</script>

<ItemPane id={shape.id} title="Missing status">
  <Banner tone="red">
    {shape.label} has been deleted, but an action is still connected to it. The app cannot be published
    like this.
  </Banner>
  <Button onclick={() => board.remove([shape.id])}>Remove its connections</Button>
  <Button onclick={restore}>Add the status again</Button>
</ItemPane>

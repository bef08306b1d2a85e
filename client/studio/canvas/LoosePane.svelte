<script lang="ts">
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import { useDiagram } from './diagram.svelte';
  import type { Shape } from './graph';
  import ItemPane from './ItemPane.svelte';

  let { shape }: { shape: Shape } = $props();
  const diagram = useDiagram();

  function restore(): void {
    const spot = { parent: diagram.type, list: 'statuses' };
    const position = { x: 0, y: 0, ...diagram.positions.get(shape.id) };
    diagram.navigation.select(
      diagram.studio.edit((it) => it.insert(spot, { name: shape.name, position })),
    );
  }
</script>

<ItemPane id={shape.id} title="Missing status">
  <Banner tone="red">
    {shape.label} has been deleted, but an action is still connected to it. The app cannot be published
    like this.
  </Banner>
  <Button onclick={() => diagram.remove([shape.id])}>Remove its connections</Button>
  <Button onclick={restore}>Add the status again</Button>
</ItemPane>

<!-- @component Stands for an input that few forms have, and loads it when one does. -->
<script lang="ts" module>
  const LOADERS = {
    location: () => import('../evidence/LocationInput.svelte'),
    barcode: () => import('../evidence/BarcodeInput.svelte'),
  };
</script>

<script lang="ts">
  import type { FieldOf, InputProps } from './input';

  let { field, ...rest }: InputProps<FieldOf<keyof typeof LOADERS>> = $props();
  const type = $derived(field.type);
</script>

{#await LOADERS[type]() then { default: Input }}<Input {field} {...rest} />{/await}

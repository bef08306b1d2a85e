<!-- @component Says so when the page came over plain HTTP from another machine. -->
<script lang="ts">
  import Banner from '../ui/Banner.svelte';
  import { NOT_SECURE } from './not-secure';
</script>

{#if !isSecureContext}<Banner tone="amber">{NOT_SECURE}</Banner>{/if}

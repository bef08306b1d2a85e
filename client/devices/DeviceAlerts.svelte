<!-- @component What is seldom wrong with a device, and so loads after the first screen. -->
<script lang="ts">
  import NotSecure from './NotSecure.svelte';
  import Update from './Update.svelte';
  import Wiped from './Wiped.svelte';
</script>

<NotSecure />
<Wiped />
<Update />

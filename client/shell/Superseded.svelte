<!-- @component Part of the first screen, since a page of an earlier build can load nothing more. -->
<script lang="ts">
  import Welcome from '../session/Welcome.svelte';
  import Button from '../ui/Button.svelte';
  import { updates } from './updates.svelte';

  updates.check();
</script>

<Welcome title="This page is out of date">
  <p>A newer version of Docket has been used on this device. Your work is kept for that version.</p>
  <p>If reloading does not help, ask your admin to upgrade the server.</p>
  <Button variant="primary" onclick={() => updates.install()}>Reload</Button>
</Welcome>

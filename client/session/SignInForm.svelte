<script lang="ts">
  import Form from '../ui/Form.svelte';
  import TextField from '../ui/TextField.svelte';
  import { session } from './session.svelte';

  const returning = session.current?.user.username;
  let username = $state(returning ?? '');
  let password = $state('');
</script>

<Form submit="Sign in" onsubmit={() => session.signIn(username.trim(), password)}>
  <TextField
    label="Username"
    name="username"
    autocomplete="username"
    autocapitalize="none"
    spellcheck="false"
    required
    readonly={returning !== undefined}
    bind:value={username}
  />
  <TextField
    label="Password"
    name="password"
    type="password"
    autocomplete="current-password"
    required
    autofocus={returning !== undefined}
    bind:value={password}
  />
</Form>
{#await import('./OtherWays.svelte') then { default: OtherWays }}
  <OtherWays />
{/await}

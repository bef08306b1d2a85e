<script lang="ts">
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Copyable from '../../ui/Copyable.svelte';
  import ProviderForm, { type SavedProvider } from './ProviderForm.svelte';

  let settings = $state<Reloadable>();
</script>

<Fetched bind:this={settings} path="/provider">
  {#snippet children(saved: SavedProvider)}
    {#if new URL(saved.redirectUri).origin !== location.origin}
      <Banner tone="amber">
        The server does not know itself by this address. Set DOCKET_PUBLIC_URL to the one that
        people use, or the provider and reset emails will send them elsewhere.
      </Banner>
    {/if}
    <section class="card padded stack">
      <h2>OpenID Connect provider</h2>
      <p class="soft">
        Lets people sign in with their company account. Passwords go on working, and the provider
        never makes anyone an admin.
      </p>
      <Copyable
        label="Redirect URI"
        help="Register Docket at the provider as a web application with this address."
        value={saved.redirectUri}
      />
      {#key saved}<ProviderForm {saved} onchange={() => settings?.reload()} />{/key}
    </section>
  {/snippet}
</Fetched>

<!-- @component One user's sign-ins and API tokens. -->
<script lang="ts" module>
  import type { ListedSignIn, SignInMethod } from '#shared/model/sign-in';

  export interface SignIns {
    readonly signIns: readonly ListedSignIn[];
    readonly hasPassword: boolean;
    readonly isConnected: boolean;
  }

  const METHODS: Record<SignInMethod, string> = {
    password: 'With a password',
    provider: 'Through the provider',
    code: 'With a QR code',
    link: 'With a link',
  };
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { kindOfDevice } from '../../devices/facts';
  import { formatDate, formatMoment } from '../../language/format';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import Row from '../../ui/Row.svelte';

  /** `owner` is `/me` or `/users/NAME`. */
  let { owner, footer }: { owner: string; footer: Snippet<[SignIns]> } = $props();
  let list = $state<Reloadable>();

  export async function reload(): Promise<void> {
    await list?.reload();
  }

  function titleOf({ name, device, browser }: ListedSignIn): string {
    return name ?? device ?? kindOfDevice(browser ?? '') ?? 'Unknown device';
  }

  function detailOf({ name, method, address, createdAt, usedAt }: ListedSignIn): string {
    const way = name ? 'API token' : method && METHODS[method];
    const use = usedAt !== createdAt && `Last used ${formatDate(usedAt)}`;
    return [way, formatMoment(createdAt), address, use].filter(Boolean).join(' · ');
  }

  async function revoke(signIn: ListedSignIn): Promise<void> {
    const message = 'It is shut out at once. Unsent work stays on a device until the next sign-in.';
    const question = { title: `Revoke ${titleOf(signIn)}?`, message, yes: 'Revoke', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request(`${owner}/sign-ins/${signIn.id}`, { method: 'DELETE' });
    await reload();
  }
</script>

<Fetched bind:this={list} path="{owner}/sign-ins">
  {#snippet children(answer: SignIns)}
    <ul class="ruled" aria-label="Sign-ins">
      {#each answer.signIns as signIn (signIn.id)}
        <Row title={titleOf(signIn)} detail={detailOf(signIn)}>
          {#if signIn.isCurrent}
            <Badge tone="green">This one</Badge>
          {:else}
            <Button
              aria-label="Revoke {titleOf(signIn)}"
              onclick={() => attempt(() => revoke(signIn))}
            >
              Revoke
            </Button>
          {/if}
        </Row>
      {:else}
        <li class="soft">Not signed in anywhere.</li>
      {/each}
    </ul>
    {@render footer(answer)}
  {/snippet}
</Fetched>

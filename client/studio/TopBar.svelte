<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Menu from '@lucide/svelte/icons/menu';
  import Redo from '@lucide/svelte/icons/redo-2';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { plural } from '../language/language';
  import { useReplica } from '../session/live-replica.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Avatar from './controls/Avatar.svelte';
  import ProblemList from './publish/ProblemList.svelte';
  import { problemsIn } from './publish/problems';
  import { useStudio, type DraftState } from './studio.svelte';
  import { PUBLISH_PAGE, studioPath } from './views';

  const STATES: Record<DraftState, string> = {
    connecting: 'Connecting…',
    live: 'Saved',
    offline: 'On this device',
    refused: 'On this device',
  };

  /** `onmenu` is given where the sidebar is a drawer. */
  let { isMenuOpen, onmenu }: { isMenuOpen: boolean; onmenu?: () => void } = $props();
  const studio = useStudio();
  const live = useReplica();
  const { history, presence } = studio;
  /** Offline, a change is not safe until the device has it (G1). */
  const standing = $derived.by(() => {
    const isHeldBack = studio.state !== 'live' && (studio.writes > 0 || studio.isUnstored);
    return isHeldBack ? 'Not stored yet' : STATES[studio.state];
  });
  const problems = $derived(problemsIn(studio, live.paced.people));
  const health = $derived.by(() => {
    const faults = studio.review.faults.length;
    if (faults > 0) {
      return { icon: CircleX, text: plural(faults, '# problem', '# problems'), color: '#ffb8af' };
    }
    if (problems.length === 0) return { icon: CircleCheck, text: 'No problems' };
    return {
      icon: TriangleAlert,
      text: plural(problems.length, '# warning', '# warnings'),
      color: 'var(--marker)',
    };
  });
  let showsProblems = $state(false);
</script>

<div class="bar">
  <Button variant="quiet" icon={ArrowLeft} href="/" aria-label="Back to the app" />
  {#if onmenu}
    <Button
      variant="quiet"
      icon={Menu}
      aria-label="Menu"
      aria-expanded={isMenuOpen}
      onclick={onmenu}
    />
  {/if}
  <div class="title truncate">
    <strong class="roomy">{studio.review.app.label}</strong>
    <span class="roomy small">
      Studio · <span role="status" aria-label="Draft">{standing}</span>
    </span>
  </div>
  <div class="people roomy">
    {#each presence.others as { client, user, page } (client)}
      <a href={studioPath({ page })}><Avatar {user} large /></a>
    {/each}
  </div>
  <Button
    variant="quiet"
    icon={Undo}
    aria-label="Undo"
    disabled={!studio.canUndo}
    onclick={() => history.undo()}
  />
  <Button
    variant="quiet"
    icon={Redo}
    aria-label="Redo"
    disabled={!studio.canRedo}
    onclick={() => history.redo()}
  />
  <button
    type="button"
    style:color={health.color}
    aria-label={health.text}
    onclick={() => (showsProblems = true)}
  >
    <health.icon size={20} /><span class="roomy">{health.text}</span>
  </button>
  <a class="publish" href={studioPath({ page: PUBLISH_PAGE })}>Publish</a>
</div>

{#if showsProblems}
  <Dialog title="Problems and warnings" onclose={() => (showsProblems = false)}>
    <p class="soft">
      {problems.length > 0
        ? 'A problem keeps the draft from being published. A warning does not.'
        : 'Nothing keeps the draft from being published.'}
    </p>
    <ProblemList {problems} onleave={() => (showsProblems = false)} />
  </Dialog>
{/if}

<style>
  .bar {
    --focus: var(--marker);
    display: flex;
    align-items: center;
    padding: var(--space-1) var(--space-2);
    background: var(--frame);
    color: var(--on-frame);
  }
  .title {
    flex: 1;
    padding-left: var(--space-1);
  }
  .title > span {
    margin-left: var(--space-2);
    color: var(--on-frame-soft);
  }
  .people {
    display: flex;
    gap: var(--space-1);
    margin-inline: var(--space-3);
  }
  button,
  .publish {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--touch);
    padding-inline: var(--space-3);
    border-radius: var(--radius);
    font-weight: 650;
  }
  button:hover {
    background: var(--frame-raised);
  }
  .publish {
    margin-left: var(--space-2);
    padding-inline: var(--space-4);
    background: var(--marker);
    color: var(--on-marker);
    text-decoration: none;
  }
  @media (max-width: 40rem) {
    .roomy {
      display: none;
    }
  }
</style>

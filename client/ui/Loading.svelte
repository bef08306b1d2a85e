<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';

  let { label = 'Loading…' }: { label?: string } = $props();
</script>

<p class="cluster soft" role="status"><span><LoaderCircle size={22} /></span>{label}</p>

<style>
  /* A short wait shows nothing, which is calmer than a flash. */
  p {
    justify-content: center;
    padding: var(--space-6);
    animation: appear 0s 0.3s backwards;
  }
  span {
    display: grid;
    animation: turn 1s linear infinite;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>

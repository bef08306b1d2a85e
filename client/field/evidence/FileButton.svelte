<!-- @component The browser's own file input, in the shape of a button. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Button from '../../ui/Button.svelte';
  import type { Icon } from '../../ui/icon';

  interface Props extends HTMLInputAttributes {
    icon: Icon;
    label: string;
    onpick: (files: File[]) => void;
  }

  let { icon, label, onpick, ...rest }: Props = $props();

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again would not count as a change.
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<span>
  <span inert><Button {icon}>{label}</Button></span>
  <input type="file" aria-label={label} title="" {...rest} onchange={pick} />
</span>

<style>
  span {
    display: inline-flex;
    position: relative;
    border-radius: var(--radius);
  }
  span:has(:focus-visible) {
    outline: 3px solid var(--focus);
    outline-offset: 1px;
  }
  input {
    position: absolute;
    inset: 0;
    height: 100%;
    font-size: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>

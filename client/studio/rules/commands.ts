import Archive from '@lucide/svelte/icons/archive';
import ArrowDown from '@lucide/svelte/icons/arrow-down';
import ArrowUp from '@lucide/svelte/icons/arrow-up';
import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
import Copy from '@lucide/svelte/icons/copy';
import CopyPlus from '@lucide/svelte/icons/copy-plus';
import Power from '@lucide/svelte/icons/power';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Trash from '@lucide/svelte/icons/trash-2';
import type { Icon } from '../../ui/icon';
import type { Editing } from './editing.svelte';

export interface Command {
  readonly label: string;
  readonly icon: Icon;
  /** As `keysOf` spells them. */
  readonly keys?: string;
  readonly isOff?: boolean;
  run(): void;
}

/** The menu of a rule, and its keys. */
export function commandsFor(editing: Editing, id: string): Command[] {
  const rule = editing.studio.node(id);
  const mover = (step: 1 | -1): Pick<Command, 'isOff' | 'run'> => ({
    isOff: !editing.beside(id, step),
    run: () => editing.move(id, step),
  });
  return [
    { label: 'Move up', icon: ArrowUp, keys: 'Alt+Up', ...mover(-1) },
    { label: 'Move down', icon: ArrowDown, keys: 'Alt+Down', ...mover(1) },
    { label: 'Clone', icon: CopyPlus, keys: 'Ctrl+D', run: () => editing.clone(id) },
    { label: 'Copy', icon: Copy, keys: 'Ctrl+C', run: () => editing.copy(id) },
    {
      label: 'Paste below',
      icon: ClipboardPaste,
      keys: 'Ctrl+V',
      isOff: !editing.canPaste,
      run: () => editing.paste(editing.after(id)),
    },
    { label: rule?.disabled ? 'Enable' : 'Disable', icon: Power, run: () => editing.toggle(id) },
    {
      label: 'Make a named rule',
      icon: Puzzle,
      isOff: rule?.rule === 'namedRule',
      run: () => (editing.naming = id),
    },
    {
      label: 'Move to the library',
      icon: Archive,
      isOff: rule?.rule === 'namedRule',
      run: () => editing.shelve(id),
    },
    { label: 'Delete', icon: Trash, keys: 'Delete', run: () => editing.remove(id) },
  ];
}

export function keysOf({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): string {
  // Not translated: these name keys.
  const name =
    key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '').replace('Backspace', 'Delete');
  // Not translated.
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', name].filter(Boolean).join('+');
}

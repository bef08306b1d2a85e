import Clock from '@lucide/svelte/icons/clock';
import Layers from '@lucide/svelte/icons/layers';
import Pointer from '@lucide/svelte/icons/pointer';
import Tag from '@lucide/svelte/icons/tag';
import Unlink from '@lucide/svelte/icons/unlink';
import Zap from '@lucide/svelte/icons/zap';
import type { Icon } from '../../ui/icon';
import type { Tone } from '../../ui/tone';
import type { Shape } from './graph';

interface Look {
  readonly label: string;
  readonly help: string;
  readonly icon: Icon;
  readonly tone: Tone;
}

export const KINDS: Record<Shape['kind'], Look> = {
  status: { label: 'Status', help: 'A stage that a document is in.', icon: Tag, tone: 'grey' },
  user: { label: 'User action', help: 'A button on one document.', icon: Pointer, tone: 'blue' },
  bulk: {
    label: 'Bulk action',
    help: 'A button for many documents in a list.',
    icon: Layers,
    tone: 'purple',
  },
  scheduled: {
    label: 'Scheduled action',
    help: 'Runs by itself, at set times or after a wait.',
    icon: Clock,
    tone: 'amber',
  },
  event: {
    label: 'Event action',
    help: 'Runs by itself when an event comes in.',
    icon: Zap,
    tone: 'green',
  },
  loose: { label: 'Missing status', help: 'It has been deleted.', icon: Unlink, tone: 'red' },
};

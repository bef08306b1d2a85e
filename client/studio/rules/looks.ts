import AppWindow from '@lucide/svelte/icons/app-window';
import FileText from '@lucide/svelte/icons/file-text';
import Globe from '@lucide/svelte/icons/globe';
import Mail from '@lucide/svelte/icons/mail';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Split from '@lucide/svelte/icons/split';
import Users from '@lucide/svelte/icons/users';
import Zap from '@lucide/svelte/icons/zap';
import type { JsonObject } from '#shared/draft/cells';
import type { Category } from '#shared/rules/rule';
import type { Icon } from '../../ui/icon';
import type { Tone } from '../../ui/tone';
import { typeOf } from './catalogue';

export type Shelf = Category | 'Named rules';

/** In the order of the library. */
export const LOOKS: Record<Shelf, { icon: Icon; tone: Tone }> = {
  'Named rules': { icon: Puzzle, tone: 'purple' },
  Documents: { icon: FileText, tone: 'blue' },
  Logic: { icon: Split, tone: 'amber' },
  Screen: { icon: AppWindow, tone: 'green' },
  Messages: { icon: Mail, tone: 'green' },
  Automation: { icon: Zap, tone: 'purple' },
  Outside: { icon: Globe, tone: 'grey' },
  Users: { icon: Users, tone: 'grey' },
};

export function shelfOf(rule: JsonObject): Shelf {
  return rule.rule === 'namedRule' ? 'Named rules' : (typeOf(rule)?.category ?? 'Logic');
}

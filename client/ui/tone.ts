import type { STATUS_COLORS } from '#shared/model/app-file';

/** The colours that carry meaning. Set one with `data-tone`, then use `--tone` and `--wash`. */
export type Tone = (typeof STATUS_COLORS)[number];

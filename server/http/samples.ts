import { Refusal } from '#shared/model/problem';
import booking from '../../examples/booking.json';
import inspections from '../../examples/inspections.json';
import purchasing from '../../examples/purchasing.json';

interface SampleFile {
  readonly label: string;
  readonly types: readonly { name: string; label?: string; pluralLabel?: string }[];
}

/** Imported one by one, so that they are part of the bundle. */
export const SAMPLES: ReadonlyMap<string, SampleFile> = new Map(
  Object.entries({ inspections, purchasing, booking }),
);

export function sampleNamed(name: string): SampleFile {
  const sample = SAMPLES.get(name);
  if (!sample) throw new Refusal('not_found', `There is no sample named "${name}".`);
  return sample;
}

import { Refusal } from '../model/problem';

export function tooSlow(seconds: number): Refusal {
  const message = `A search may take at most ${seconds} seconds. Make its filter simpler.`;
  return new Refusal('too_large', message);
}

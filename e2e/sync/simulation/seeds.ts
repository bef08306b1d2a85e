// DOCKET_SEEDS=300 runs the first 300 seeds, and DOCKET_SEED=17,42 just those two.
export function seedsFor(usual) {
  const { DOCKET_SEED, DOCKET_SEEDS = usual } = process.env;
  if (DOCKET_SEED) return DOCKET_SEED.split(',').map(Number);
  return Array.from({ length: Number(DOCKET_SEEDS) }, (_, index) => index + 1);
}

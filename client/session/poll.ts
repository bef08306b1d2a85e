/** Reads now and then while the page is in view, one reading at a time. Gives the way to stop. */
export function poll(read: () => Promise<void>, everyMs: number): () => void {
  let isReading = false;
  const timer = setInterval(() => {
    if (document.hidden || isReading) return;
    isReading = true;
    void read().finally(() => (isReading = false));
  }, everyMs);
  return () => clearInterval(timer);
}

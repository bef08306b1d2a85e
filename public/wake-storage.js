// Has the browser open this site's storage while the app's code is still loading. If it cannot,
// the app finds that out for itself, and says so.
self.indexedDB?.databases().catch(() => undefined);

// Part of the service worker: shows each push, and opens its link.

self.addEventListener('push', (event) => {
  const { title, body, tag, link } = event.data.json();
  const options = { body, tag, icon: '/icon-192.png', data: link ?? '/notifications' };
  event.waitUntil(self.registration.showNotification(title, options));
});

// In a window of its own, so that no open form is taken from under its user.
self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});

// The service worker. It shows pushes, and stores the offline page and nothing else: no record ever rests on the device.
const CACHE = 'offline';
const OFFLINE = '/static/offline.html';
const STORED = [OFFLINE, '/static/base.css', '/static/components.css', '/static/logo.svg'];

addEventListener('install', event => {
  event.waitUntil(caches.open(CACHE).then(cache => cache.addAll(STORED)).then(() => skipWaiting()));
});

addEventListener('activate', event => event.waitUntil(clients.claim()));

addEventListener('fetch', event => {
  const {request} = event;
  const path = new URL(request.url).pathname;
  const fallback = request.mode === 'navigate' ? OFFLINE : STORED.find(stored => stored === path);
  if (request.method === 'GET' && fallback) {
    event.respondWith(fetch(request).catch(() => caches.match(fallback, {ignoreVary: true})));
  }
});

addEventListener('push', event => {
  const {title, body, href, tag} = event.data.json();
  event.waitUntil(registration.showNotification(title, {body, tag, data: href, icon: '/static/icon-192.png'}));
});

// An open window may hold typed text, so the page is not loaded over it unless the system has only the one.
addEventListener('notificationclick', event => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});

// The installed app gets the offline page. In a browser's tab, only /install starts the service worker.
if (matchMedia('(display-mode: standalone)').matches) navigator.serviceWorker?.register('/worker.js');

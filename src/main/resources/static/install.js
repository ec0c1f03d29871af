// The /install page: the browser's offer to install, and this device's push subscription.
const element = id => document.getElementById(id);

function show(text, ...buttons) {
  element('push-state').textContent = text;
  for (const id of ['push-on', 'push-test', 'push-off']) element(id).hidden = !buttons.includes(id);
}

async function api(path, body) {
  const headers = {'X-CSRF-TOKEN': element('push').querySelector('[name=_csrf]').value};
  const reply = await fetch(`/api/push${path}`, body ? {method: 'POST', headers, body: JSON.stringify(body)} : {});
  const json = await reply.json();
  if (!reply.ok) throw new Error(json.message);
  return json;
}

async function sha256(text) {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map(byte => byte.toString(16).padStart(2, '0')).join('');
}

function deviceName() {
  const first = names => names.find(name => navigator.userAgent.includes(name));
  const browser = first(['Firefox', 'Edg', 'Chrome', 'Safari'])?.replace('Edg', 'Edge') ?? 'A browser';
  const system = first(['iPhone', 'iPad', 'Android', 'Mac', 'Windows', 'Linux']);
  return system ? `${browser} on ${system}` : browser;
}

const showOn = (text = 'Push is on for this device.') => show(text, 'push-test', 'push-off');
const showOff = (text = 'Push is off for this device.') => show(text, 'push-on');
const BLOCKED = 'Notifications are not allowed for this site. Allow them in the settings of the browser or phone, then try again.';

async function startPush() {
  if (!isSecureContext) return show('Push needs https, and this page came over plain http. Open Sagan at its https address.');
  if (!navigator.serviceWorker) return show('This window cannot take push. Use one that is not private.');
  await navigator.serviceWorker.register('/worker.js');
  const {pushManager} = await navigator.serviceWorker.ready;
  if (!pushManager) return show('This browser cannot take push. On an iPhone or iPad, do step 2 first.');
  const {publicKey, devices} = await api('');

  async function turnOn() {
    if (await Notification.requestPermission() !== 'granted') return showOff(BLOCKED);
    show('Turning it on…');
    // One that is left over may be another person's, or made for another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({userVisibleOnly: true, applicationServerKey: publicKey});
    await api('/register', {...subscription.toJSON(), name: deviceName()});
    showOn();
  }

  async function turnOff() {
    const subscription = await pushManager.getSubscription();
    if (subscription) {
      await api('/unregister', {endpoint: subscription.endpoint});
      await subscription.unsubscribe();
    }
    showOff();
  }

  element('push-on').onclick = () => turnOn().catch(error => showOff(`Push could not be turned on: ${error.message}`));
  element('push-off').onclick = () => turnOff().catch(error => showOn(`Push is still on: ${error.message}`));
  element('push-test').onclick = () => api('/test', {}).then(sent => showOn(sent.message), error => showOn(error.message));

  const subscription = await pushManager.getSubscription();
  const hash = subscription && await sha256(subscription.endpoint);
  return devices.some(device => device.endpointHash === hash) ? showOn() : showOff();
}

const installed = matchMedia('(display-mode: standalone)').matches;
element('installed').hidden = !installed;
element('how').hidden = installed;
addEventListener('beforeinstallprompt', offer => {
  offer.preventDefault();
  element('offer').hidden = false;
  element('install').onclick = () => {
    element('offer').hidden = true;
    offer.prompt();
  };
});
startPush().catch(error => show(`Push is not available here: ${error.message}`));

// Offers this browser's time zone to an owner who has chosen none, if its clock differs from the server's.
const offer = document.getElementById("zone-offer");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const now = new Date();

if (now.toLocaleString("en", {timeZone: own}) !== now.toLocaleString("en", {timeZone: offer.dataset.zone})) {
  Object.assign(offer.querySelector("button"), {value: own, textContent: `Use ${own}`});
  offer.hidden = false;
}

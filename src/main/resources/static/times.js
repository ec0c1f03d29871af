// Writes each <time> in the reader's zone, in the manner that its data-as names.
import {isSelected} from "./morph.js";

const clock = {hour: "2-digit", minute: "2-digit", hourCycle: "h23"};
const day = {day: "numeric", month: "short"};

const manners = {
  moment: time => time.toLocaleString(undefined, {...dayOf(time), ...clock}),
  short: time => time.toLocaleString(undefined, time.toDateString() === new Date().toDateString() ? clock : day),
  left(time) {
    const minutes = Math.ceil((time - Date.now()) / 60_000);
    if (minutes <= 0) return "due now";
    return minutes < 120 ? `${minutes} min left` : `${Math.round(minutes / 60)} h left`;
  },
  ago(time) {
    const seconds = (Date.now() - time) / 1000;
    if (seconds < 10) return "just now";
    if (seconds < 60) return `${Math.floor(seconds / 5) * 5} s ago`;
    if (seconds < 3600) return `${Math.floor(seconds / 60)} min ago`;
    if (seconds < 48 * 3600) return `${Math.floor(seconds / 3600)} h ago`;
    return time.toLocaleString(undefined, dayOf(time));
  },
};

function dayOf(time) {
  return time.getFullYear() === new Date().getFullYear() ? day : {...day, year: "numeric"};
}

export function localiseTimes(root) {
  for (const element of root.querySelectorAll("time[data-as]")) {
    const time = new Date(element.dateTime);
    const text = manners[element.dataset.as](time);
    if (element.textContent !== text && !isSelected(element)) {
      element.textContent = text;
      element.title = time.toLocaleString(undefined, {dateStyle: "medium", timeStyle: "long"});
    }
  }
}

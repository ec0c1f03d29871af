// What the pages of guests and share links need: times in the reader's zone, and typeset math.
import {localiseTimes} from "./times.js";
import "./discussion.js";
import "./writeup.js";

localiseTimes(document);

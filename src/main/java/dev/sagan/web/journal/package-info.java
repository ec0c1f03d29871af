/** The journal's pages, a mentor's updates, and scheduled jobs. */
@NullMarked
package dev.sagan.web.journal;

import org.jspecify.annotations.NullMarked;

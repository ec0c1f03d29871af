/** Turns a write-up's Markdown or HTML, and other texts with math, into HTML that is safe in a page. */
@NullMarked
package dev.sagan.web.markup;

import org.jspecify.annotations.NullMarked;

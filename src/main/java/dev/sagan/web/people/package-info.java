/** The owner's pages for people and for sharing. */
@NullMarked
package dev.sagan.web.people;

import org.jspecify.annotations.NullMarked;

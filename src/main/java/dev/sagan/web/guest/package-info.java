/** The pages of guests, and those behind share links. */
@NullMarked
package dev.sagan.web.guest;

import org.jspecify.annotations.NullMarked;

/** The two ways to begin: an idea, or a plan. */
@NullMarked
package dev.sagan.web.start;

import org.jspecify.annotations.NullMarked;

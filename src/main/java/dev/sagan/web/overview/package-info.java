/** The inbox. */
@NullMarked
package dev.sagan.web.overview;

import org.jspecify.annotations.NullMarked;

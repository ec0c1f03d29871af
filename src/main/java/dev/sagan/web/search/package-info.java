/** Search and commands. */
@NullMarked
package dev.sagan.web.search;

import org.jspecify.annotations.NullMarked;

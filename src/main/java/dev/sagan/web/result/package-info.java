/** Clean results. */
@NullMarked
package dev.sagan.web.result;

import org.jspecify.annotations.NullMarked;

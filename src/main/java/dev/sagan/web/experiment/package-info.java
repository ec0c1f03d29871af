/** One experiment, and the owner's moves on it. */
@NullMarked
package dev.sagan.web.experiment;

import org.jspecify.annotations.NullMarked;

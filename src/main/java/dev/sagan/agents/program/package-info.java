/** What Sagan needs from a coding program. */
@NullMarked
package dev.sagan.agents.program;

import org.jspecify.annotations.NullMarked;

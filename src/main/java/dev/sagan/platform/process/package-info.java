/** Short commands, detached supervised processes, and the sandbox. */
@NullMarked
package dev.sagan.platform.process;

import org.jspecify.annotations.NullMarked;

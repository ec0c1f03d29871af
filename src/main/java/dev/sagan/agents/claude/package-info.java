/** Claude Code: its command line, and the stream that it prints. */
@NullMarked
package dev.sagan.agents.claude;

import org.jspecify.annotations.NullMarked;

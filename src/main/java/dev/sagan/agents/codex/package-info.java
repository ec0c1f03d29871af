/** Codex: its settings and command line, and the stream that it prints. */
@NullMarked
package dev.sagan.agents.codex;

import org.jspecify.annotations.NullMarked;

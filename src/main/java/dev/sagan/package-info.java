/** Sagan. Each package below is one area; docs/architecture.md shows how they are layered. */
@NullMarked
package dev.sagan;

import org.jspecify.annotations.NullMarked;

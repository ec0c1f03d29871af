/** Finds records by their words, and by likeness to a text. */
@ApplicationModule(allowedDependencies = {"platform", "timeline"})
@NullMarked
package dev.sagan.search;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

/** Finds records by title and number. */
@ApplicationModule(allowedDependencies = {"platform", "timeline"})
@NullMarked
package dev.sagan.search;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

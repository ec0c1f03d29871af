/** Who may do what: people, their sessions and tokens, what is shared with them, and the rules for every request. */
@ApplicationModule(allowedDependencies = {"platform", "timeline"})
@NullMarked
package dev.sagan.access;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

/** Files stored by content hash, and the record of where each came from. */
@ApplicationModule(allowedDependencies = {"plans", "platform", "projects"})
@NullMarked
package dev.sagan.artifacts;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

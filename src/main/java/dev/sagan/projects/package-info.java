/** Projects, and their git repositories. */
@ApplicationModule(allowedDependencies = {"platform"})
@NullMarked
package dev.sagan.projects;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

/** Draws findings, and the columns of result files, as SVG. Pure logic: no Spring beans, no database. */
@ApplicationModule(allowedDependencies = {"evidence", "plans", "platform"})
@NullMarked
package dev.sagan.plots;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

/** Experiments, runs and spend as flat tables, for spreadsheets and scripts. It only reads. */
@ApplicationModule(allowedDependencies = {"platform", "spend"})
@NullMarked
package dev.sagan.tables;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

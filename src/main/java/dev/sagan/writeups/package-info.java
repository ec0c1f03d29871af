/** The text of a write-up: its placeholders, and the checks on it. Pure logic: no Spring beans, no database. */
@ApplicationModule(allowedDependencies = {"evidence", "plans", "platform"})
@NullMarked
package dev.sagan.writeups;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

/** The command line: a client of the HTTP API, which starts a server only when none is running. */
@ApplicationModule(allowedDependencies = {"platform", "access", "api", "plans", "evidence", "projects", "agents"})
@NullMarked
package dev.sagan.cli;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

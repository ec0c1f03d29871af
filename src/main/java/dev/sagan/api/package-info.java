/** The HTTP API: thin controllers, and the records that they take and send. docs/api.md describes it. */
@ApplicationModule(allowedDependencies = {"platform", "access", "plans", "evidence", "projects", "agents"})
@NullMarked
package dev.sagan.api;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

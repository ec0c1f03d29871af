/** What training code logs as it runs: params, metric series and files. None of it is evidence. See docs/metrics.md. */
@ApplicationModule(allowedDependencies = {"artifacts", "compute", "platform"})
@NullMarked
package dev.sagan.tracking;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

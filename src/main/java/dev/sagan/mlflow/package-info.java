/** MLflow's tracking REST API, with its own JSON and error codes, over the runs of the tracking package. */
@ApplicationModule(allowedDependencies = {"access", "artifacts", "compute", "experiments", "platform", "tracking"})
@NullMarked
package dev.sagan.mlflow;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;

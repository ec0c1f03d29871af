/** The back end that rents a RunPod pod for each job. */
@NullMarked
package dev.sagan.compute.runpod;

import org.jspecify.annotations.NullMarked;

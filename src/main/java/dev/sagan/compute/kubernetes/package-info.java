/** The back end that makes a Kubernetes Job for each machine. */
@NullMarked
package dev.sagan.compute.kubernetes;

import org.jspecify.annotations.NullMarked;

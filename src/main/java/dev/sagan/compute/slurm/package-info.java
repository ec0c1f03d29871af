/** The back end that runs jobs through Slurm, on this machine or through ssh. */
@NullMarked
package dev.sagan.compute.slurm;

import org.jspecify.annotations.NullMarked;

/** The back end that runs jobs on a machine that the owner's ssh reaches. */
@NullMarked
package dev.sagan.compute.ssh;

import org.jspecify.annotations.NullMarked;

/** The back end that runs jobs on the server's own machine. */
@NullMarked
package dev.sagan.compute.local;

import org.jspecify.annotations.NullMarked;

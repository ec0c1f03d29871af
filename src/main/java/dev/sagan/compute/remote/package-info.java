/** Job directories and the wrapper on any machine that answers a POSIX shell. */
@NullMarked
package dev.sagan.compute.remote;

import org.jspecify.annotations.NullMarked;

/** What a back end must do. Everything else about a job is written once, above it. */
@NullMarked
package dev.sagan.compute.backend;

import org.jspecify.annotations.NullMarked;

/** Runs of training code: their list, their charts and their comparison. */
@NullMarked
package dev.sagan.web.metrics;

import org.jspecify.annotations.NullMarked;

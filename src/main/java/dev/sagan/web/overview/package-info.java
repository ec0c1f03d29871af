/** The inbox and the pipeline board. */
@NullMarked
package dev.sagan.web.overview;

import org.jspecify.annotations.NullMarked;

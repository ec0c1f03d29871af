/** Comments and follow-ups, as the pages of an experiment and of its results show them. */
@NullMarked
package dev.sagan.web.discussion;

import org.jspecify.annotations.NullMarked;

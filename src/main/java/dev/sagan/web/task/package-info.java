/** Tasks, and what agents deliver. */
@NullMarked
package dev.sagan.web.task;

import org.jspecify.annotations.NullMarked;

/** Agent runs and their transcripts. */
@NullMarked
package dev.sagan.web.agent;

import org.jspecify.annotations.NullMarked;

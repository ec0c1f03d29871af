/** What all pages share: the frame, states, Markdown, errors and the stream that keeps them live. */
@NullMarked
package dev.sagan.web.page;

import org.jspecify.annotations.NullMarked;

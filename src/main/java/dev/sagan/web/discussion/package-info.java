/** Any record's comments, as a part of its page and on a page of their own. */
@NullMarked
package dev.sagan.web.discussion;

import org.jspecify.annotations.NullMarked;

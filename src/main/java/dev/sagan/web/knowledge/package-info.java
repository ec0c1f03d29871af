/** Beliefs, links, the graph, and the links that a scan proposes. */
@NullMarked
package dev.sagan.web.knowledge;

import org.jspecify.annotations.NullMarked;

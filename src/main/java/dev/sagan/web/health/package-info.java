/** The Health page. */
@NullMarked
package dev.sagan.web.health;

import org.jspecify.annotations.NullMarked;

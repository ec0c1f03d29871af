/** What runs and bills on the back ends. */
@NullMarked
package dev.sagan.web.machine;

import org.jspecify.annotations.NullMarked;

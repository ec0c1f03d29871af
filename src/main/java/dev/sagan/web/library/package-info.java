@NullMarked
package dev.sagan.web.library;

import org.jspecify.annotations.NullMarked;

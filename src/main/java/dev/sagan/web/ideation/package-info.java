@NullMarked
package dev.sagan.web.ideation;

import org.jspecify.annotations.NullMarked;

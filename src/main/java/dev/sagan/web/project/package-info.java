@NullMarked
package dev.sagan.web.project;

import org.jspecify.annotations.NullMarked;

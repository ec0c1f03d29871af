/** The owner's conversations. The dock shows these same pages beside another. */
@NullMarked
package dev.sagan.web.chat;

import org.jspecify.annotations.NullMarked;

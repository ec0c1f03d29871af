/** The board, and moving its cards. */
@NullMarked
package dev.sagan.web.board;

import org.jspecify.annotations.NullMarked;

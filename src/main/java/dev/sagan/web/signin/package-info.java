/** Signing in and out. */
@NullMarked
package dev.sagan.web.signin;

import org.jspecify.annotations.NullMarked;

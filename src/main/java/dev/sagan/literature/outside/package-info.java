/** Talks to outside services and fetches what users point at: guarded, paced, and loud when it fails. */
@NullMarked
package dev.sagan.literature.outside;

import org.jspecify.annotations.NullMarked;

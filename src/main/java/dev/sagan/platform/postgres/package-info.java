/** The embedded PostgreSQL server. The build uses it too, so it must not depend on generated code. */
@NullMarked
package dev.sagan.platform.postgres;

import org.jspecify.annotations.NullMarked;

/** The connection pool, migrations, transactions and change notifications. */
@NullMarked
package dev.sagan.platform.database;

import org.jspecify.annotations.NullMarked;

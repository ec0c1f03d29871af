package dev.sagan.platform.database;

import com.zaxxer.hikari.HikariDataSource;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.StartupException;
import dev.sagan.platform.postgres.DatabaseAddress;
import dev.sagan.platform.postgres.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An open, migrated database: the embedded one, or the one that {@code SAGAN_DATABASE_URL} names. */
public final class Database implements AutoCloseable {
    private static final long SERVER_LOCK = 0x5341_4741_4EL;

    private final @Nullable EmbeddedPostgres embedded;
    private final DatabaseAddress address;
    private final HikariDataSource pool = new HikariDataSource();
    private @Nullable Connection lockHolder;

    private Database(@Nullable EmbeddedPostgres embedded, DatabaseAddress address) {
        this.embedded = embedded;
        this.address = address;
        pool.setJdbcUrl(address.jdbcUrl());
        pool.setUsername(address.user());
        pool.setPassword(address.password());
        pool.setMinimumIdle(2);
        pool.setMaximumPoolSize(16);
    }

    public static Database open(SaganHome home, Map<String, String> environment) {
        String url = environment.getOrDefault("SAGAN_DATABASE_URL", "");
        Database database;
        if (url.isBlank()) {
            EmbeddedPostgres embedded = EmbeddedPostgres.start(home.postgres());
            database = new Database(embedded, embedded.address());
        } else {
            database = new Database(null, DatabaseAddress.parse(url));
        }
        try {
            database.claim();
            database.migrate();
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    public DatabaseAddress address() {
        return address;
    }

    public DataSource dataSource() {
        return pool;
    }

    /** Outputs and jobs live in one home, so a second server on the same database would find them missing. */
    private void claim() {
        try {
            lockHolder = address.connect();
            try (Statement statement = lockHolder.createStatement();
                    var granted = statement.executeQuery("select pg_try_advisory_lock(" + SERVER_LOCK + ")")) {
                if (!granted.next() || !granted.getBoolean(1)) {
                    throw new StartupException("Another Sagan server uses the database at " + address
                            + ". Stop it, or give this one a database of its own.");
                }
            }
        } catch (SQLException e) {
            throw new StartupException(
                    "Cannot connect to the database at " + address + " (" + firstLine(e)
                            + "). Correct SAGAN_DATABASE_URL, or unset it to use the embedded database.",
                    e);
        }
    }

    private void migrate() {
        try {
            // Flyway would otherwise pass over migrations that it does not know, and run on a newer schema.
            Flyway.configure()
                    .dataSource(pool)
                    .ignoreMigrationPatterns("*:pending")
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw new StartupException(
                    "Cannot prepare the database at " + address + " (" + firstLine(e)
                            + "). Sagan needs a database of its own, last used by this version or an earlier one.",
                    e);
        }
    }

    private static String firstLine(Exception e) {
        return String.valueOf(e.getMessage())
                .strip()
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("\\.$", "");
    }

    @Override
    public void close() {
        pool.close();
        try {
            if (lockHolder != null) {
                lockHolder.close();
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(Database.class).debug("The connection had already gone", e);
        }
        if (embedded != null) {
            embedded.close();
        }
    }
}

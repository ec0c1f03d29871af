package dev.sagan.platform.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.StartupException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a PostgreSQL database is, and how to sign in to it. */
public record DatabaseAddress(
        String jdbcUrl, @Nullable String user, @Nullable String password) {
    private static final Pattern URL = Pattern.compile(
            "(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[^:/@?]*)(?::(?<password>[^?]*))?@)?(?<rest>[^/@?]+/[^/?]+(?:\\?.*)?)");

    /** Reads {@code postgresql://user:password@host:port/database}, or a JDBC URL. */
    public static DatabaseAddress parse(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw new StartupException("SAGAN_DATABASE_URL is not a PostgreSQL address. Write it as "
                    + "postgresql://user:password@host:5432/database, or unset it to use the embedded database.");
        }
        return new DatabaseAddress(
                "jdbc:postgresql://" + parts.group("rest"),
                decode(parts.group("user")),
                decode(parts.group("password")));
    }

    private static @Nullable String decode(@Nullable String part) {
        if (part == null) {
            return null;
        }
        // Only percent escapes are meant: a plus or a lone percent sign in a password stands for itself.
        return URLDecoder.decode(part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("loginTimeout", "10");
        if (user != null) {
            properties.setProperty("user", user);
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        return DriverManager.getConnection(jdbcUrl, properties);
    }

    /** Host, port and database, without the parameters, which may hold a password. */
    @Override
    public String toString() {
        return jdbcUrl.replaceFirst("^jdbc:postgresql://", "").replaceFirst("\\?.*", "");
    }
}

package dev.sagan.access;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a redirect on this server, whoever wrote its target. */
public final class LocalPath {
    /** Where the home page leads a guest. */
    static final String GUESTS_HOME = "/shared";

    // Browsers read "//host" and "/\host" as other sites, and drop tabs and line breaks before they do.
    private static final Pattern LOCAL = Pattern.compile("/(?!/)[\\p{Graph}&&[^\\\\{}]]{0,2000}");

    private LocalPath() {}

    public static boolean isLocal(String path) {
        return LOCAL.matcher(path).matches();
    }

    /** The path if it is one on this server, otherwise the home page. */
    public static String orHome(@Nullable String path) {
        return path != null && isLocal(path) ? path : "/";
    }
}

package dev.sagan.artifacts;

import dev.sagan.platform.StartupException;
import dev.sagan.platform.Texts;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code SAGAN_STORE_*} variables.
 *
 * @param bucket null if the store is the home's folder
 */
record StoreSettings(@Nullable Bucket bucket, long cacheBytes) {
    static final String URL = "SAGAN_STORE_URL";

    private static final Pattern ADDRESS = Pattern.compile(
            "(https?://[A-Za-z0-9.-]+(?::\\d{1,5})?)/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])((?:/[\\w-][\\w.-]*)*)/*");

    /** @param folder empty, or with a slash at its start */
    record Bucket(URI endpoint, String name, String folder, String region, String keyId, String key) {
        String address() {
            return endpoint + "/" + name + folder;
        }

        @Override
        public String toString() {
            return address();
        }
    }

    static StoreSettings read(Function<String, @Nullable String> variables) {
        Function<String, Optional<String>> set = name ->
                Optional.ofNullable(Texts.blankToNull(variables.apply(name))).map(String::strip);
        String gigabytes = set.apply("SAGAN_STORE_CACHE_GB").orElse("10");
        if (!gigabytes.matches("\\d{1,6}")) {
            throw new StartupException("SAGAN_STORE_CACHE_GB is a whole number of gigabytes, such as 10.");
        }
        return new StoreSettings(
                set.apply(URL).map(url -> bucket(url, set)).orElse(null), Long.parseLong(gigabytes) * 1_000_000_000);
    }

    private static Bucket bucket(String url, Function<String, Optional<String>> set) {
        Matcher parts = ADDRESS.matcher(url);
        if (!parts.matches()) {
            throw new StartupException(URL + " is the S3 server's address, the bucket and perhaps a folder, "
                    + "such as https://s3.eu-west-1.amazonaws.com/my-bucket/sagan.");
        }
        Function<String, String> required = name -> set.apply(name)
                .orElseThrow(() -> new StartupException(URL + " is set, but " + name + " is not. Set both."));
        return new Bucket(
                URI.create(parts.group(1)),
                parts.group(2),
                parts.group(3),
                set.apply("SAGAN_STORE_REGION").orElse("us-east-1"),
                required.apply("SAGAN_STORE_KEY_ID"),
                required.apply("SAGAN_STORE_KEY"));
    }
}

package dev.sagan.mlflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.tracking.RunQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of a list. Its token is the offset. */
record Paging(int size, int offset) {
    private static final int USUAL = 1000;
    private static final int LARGEST = 50_000;

    static Paging of(@Nullable Integer maxResults, @Nullable String token) {
        if (maxResults != null && maxResults > LARGEST) {
            throw Refusal.invalid("max_results can be at most " + LARGEST + ".");
        }
        int size = requireNonNullElse(maxResults, USUAL);
        requirePositive(size);
        if (token != null && !token.matches("\\d{0,9}")) {
            throw foreignToken();
        }
        return new Paging(size, token == null || token.isEmpty() ? 0 : Integer.parseInt(token));
    }

    static void requirePositive(int size) {
        if (size < 1) {
            throw Refusal.invalid("max_results must be 1 or more.");
        }
    }

    static Refusal foreignToken() {
        return Refusal.invalid("That page_token is not one of this server's. Start again without it.");
    }

    /** Asks for one more than a page, to learn whether there is another. */
    RunQuery query(@Nullable String filter, @Nullable List<@Nullable String> orderBy, RunQuery.@Nullable View view) {
        return new RunQuery(
                requireNonNullElse(filter, ""),
                Wire.each(orderBy, "order_by"),
                requireNonNullElse(view, RunQuery.View.ACTIVE_ONLY),
                size + 1,
                offset);
    }

    /** {@code found} starts at this page. */
    @Nullable
    String nextToken(List<?> found) {
        return found.size() > size ? String.valueOf(offset + size) : null;
    }
}

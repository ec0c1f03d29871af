package dev.sagan.literature.outside;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.literature.Catalog;
import dev.sagan.references.WebAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Waits its turn, obeys {@code Retry-After}, and backs off from a host that is in trouble.
 *
 * @param addresses of the catalogs that are not at their usual one
 */
public record PoliteClient(
        Turns turns,
        Patience patience,
        Set<String> privateHosts,
        Map<Catalog, String> addresses,
        @Nullable String semanticScholarKey) {

    private static final Duration PAUSE_OF_ANY_SITE = Duration.ofMillis(500);
    private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(5);
    private static final Duration LONGEST_BACK_OFF = Duration.ofHours(12);

    /** The parameters come as name, value, name, value. */
    Fetched get(Catalog catalog, String accept, String path, Object... parameters) throws FetchFailure {
        StringBuilder url = new StringBuilder(addresses.getOrDefault(catalog, catalog.usualAddress())).append(path);
        for (int i = 0; i < parameters.length; i += 2) {
            url.append(i == 0 ? '?' : '&')
                    .append(parameters[i])
                    .append('=')
                    .append(URLEncoder.encode(parameters[i + 1].toString(), UTF_8));
        }
        return get(
                new WebAddress(URI.create(url.toString())),
                accept,
                catalog.pause(),
                catalog == Catalog.SEMANTIC_SCHOLAR ? semanticScholarKey : null);
    }

    Fetched get(WebAddress address, String accept) throws FetchFailure {
        return get(
                address,
                accept,
                ("." + address.host()).endsWith(".arxiv.org") ? Catalog.ARXIV.pause() : PAUSE_OF_ANY_SITE,
                null);
    }

    private Fetched get(WebAddress address, String accept, Duration pause, @Nullable String key) throws FetchFailure {
        GuardedFetcher fetcher = new GuardedFetcher(privateHosts, patience.timeLimit());
        Duration backOff = FIRST_BACK_OFF;
        for (int tried = 1; ; tried++) {
            try (Turns.Turn turn = turns.await(address, pause, patience.longestWait())) {
                try {
                    Fetched answer = fetcher.get(address, accept, key);
                    if (answer.status() != 429 && answer.status() < 500) {
                        return answer;
                    }
                    turn.pauseAtLeast(retryAfter(answer));
                    throw FetchFailure.passing(address.host()
                            + (answer.status() == 429 ? " limits its callers" : " is in trouble")
                            + " (HTTP " + answer.status() + "). Try again later.");
                } catch (FetchFailure failure) {
                    if (failure.isPassing()) {
                        turn.pauseAtLeast(backOff);
                    }
                    if (!failure.isPassing() || tried == patience.tries()) {
                        throw failure;
                    }
                }
            }
            backOff = backOff.multipliedBy(4);
        }
    }

    /** It is given in seconds, or as a date. */
    private Duration retryAfter(Fetched answer) {
        String given =
                requireNonNullElse(answer.headers().get("Retry-After"), "").strip();
        try {
            Duration asked = given.matches("\\d{1,12}")
                    ? Duration.ofSeconds(Long.parseLong(given))
                    : Duration.between(
                            turns.now(),
                            ZonedDateTime.parse(given, DateTimeFormatter.RFC_1123_DATE_TIME)
                                    .toInstant());
            return Collections.min(List.of(asked, LONGEST_BACK_OFF));
        } catch (DateTimeParseException none) {
            return Duration.ZERO;
        }
    }

    @Override
    public String toString() {
        return "PoliteClient";
    }
}

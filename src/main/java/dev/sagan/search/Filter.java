package dev.sagan.search;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.EntityKind;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which records a search looks at. A set that is empty allows everything.
 *
 * @param kinds by code or by word, such as {@code todo} or {@code task}
 * @param projects by slug or id
 * @param tags a record must have all of them
 * @param after the first day, in UTC, on which it may have been last updated
 */
public record Filter(
        Set<String> kinds,
        Set<String> projects,
        Set<String> statuses,
        Set<String> tags,
        Set<Outcome> outcomes,
        @Nullable LocalDate after,
        @Nullable LocalDate before) {
    public static final Filter NONE = new Filter(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), null, null);

    /** A filter's name, in a query as in {@code status:running}, and as a parameter. */
    public enum Key implements Coded {
        KIND,
        PROJECT,
        STATUS,
        TAG,
        OUTCOME,
        AFTER,
        BEFORE
    }

    public static Filter of(EntityKind... kinds) {
        Filter filter = NONE;
        for (EntityKind kind : kinds) {
            filter = filter.with(Key.KIND, kind.code());
        }
        return filter;
    }

    public Filter inProject(@Nullable UUID project) {
        return project == null ? this : with(Key.PROJECT, project.toString());
    }

    /** Commas part several values. A value that is null or blank changes nothing. */
    public Filter with(Key key, @Nullable String written) {
        String value = PlainText.line(written == null ? "" : written).toLowerCase(Locale.ROOT);
        if (value.isEmpty()) {
            return this;
        }
        List<String> values = Arrays.stream(value.split(",", -1))
                .map(String::strip)
                .filter(each -> !each.isEmpty())
                .toList();
        return new Filter(
                key == Key.KIND ? plus(kinds, values.stream()) : kinds,
                key == Key.PROJECT ? plus(projects, values.stream()) : projects,
                key == Key.STATUS
                        ? plus(statuses, values.stream().map(status -> status.replaceAll("[- ]", "_")))
                        : statuses,
                key == Key.TAG ? plus(tags, values.stream()) : tags,
                key == Key.OUTCOME
                        ? plus(outcomes, values.stream().map(code -> Coded.parse(Outcome.class, code)))
                        : outcomes,
                key == Key.AFTER ? day(key, value) : after,
                key == Key.BEFORE ? day(key, value) : before);
    }

    private static <T> Set<T> plus(Set<T> some, Stream<T> more) {
        return Stream.concat(some.stream(), more).collect(Collectors.toUnmodifiableSet());
    }

    private static LocalDate day(Key key, String value) {
        try {
            return LocalDate.parse(
                    value,
                    DateTimeFormatter.ofPattern("uuuu-MM-dd", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT));
        } catch (DateTimeParseException e) {
            throw Refusal.invalid(
                    "\"" + Texts.cut(value, 40) + "\" is not a day. Write it as in " + key.code() + ":2026-03-31.");
        }
    }
}

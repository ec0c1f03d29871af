package dev.sagan.notifications;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Texts;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One notification or a burst of them, as it leaves.
 *
 * @param id the same on every try, so that a receiver can drop a repeat
 */
record Message(UUID id, List<Item> items) {
    record Item(String title, @Nullable String body, String href) {}

    private static final int MOST_LISTED = 30;

    static Message test() {
        return new Message(
                UUID.randomUUID(),
                List.of(new Item("A test from Sagan", "Notifications reach you here.", "/notifications")));
    }

    /** Without the characters that end a header, start a line or turn the text round. */
    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069 ]+", " ")
                .strip();
    }

    String title() {
        String first = items.getFirst().title();
        return items.size() == 1 ? first : Texts.cut(first, 120) + " (and " + (items.size() - 1) + " more)";
    }

    String href() {
        return items.size() == 1 ? items.getFirst().href() : "/notifications";
    }

    /** For a lock screen or a chat: the one body, or the other titles. */
    String summary(int longest) {
        String text = items.size() == 1
                ? oneLine(requireNonNullElse(items.getFirst().body(), ""))
                : items.stream().skip(1).map(item -> "• " + item.title()).collect(joining("\n"));
        return Texts.cut(text, longest);
    }

    /** A user's lines are quoted, so that none passes for Sagan's own. */
    String mailText(UnaryOperator<String> link) {
        String listed = items.stream()
                .limit(MOST_LISTED)
                .map(item -> item.title() + "\n" + quoted(item.body()) + link.apply(item.href()) + "\n\n")
                .collect(joining());
        String rest = items.size() <= MOST_LISTED
                ? ""
                : "And " + (items.size() - MOST_LISTED) + " more: " + link.apply(href()) + "\n\n";
        return listed + rest + "-- \nChoose what Sagan sends you: " + link.apply("/notifications/preferences") + "\n";
    }

    private static String quoted(@Nullable String body) {
        return body == null
                ? ""
                : Stream.of(body.split("\\R")).map(line -> "> " + line + "\n").collect(joining());
    }
}

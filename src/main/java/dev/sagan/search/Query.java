package dev.sagan.search;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What was typed: {@code words "an exact phrase" -unwanted kind:task}.
 *
 * @param text without its filters
 * @param words all that must occur, those of the phrases among them
 * @param unfinished whether the last word may be the start of a longer one
 */
record Query(
        String text,
        List<String> words,
        boolean unfinished,
        List<String> phrases,
        List<String> unwanted,
        Filter filter) {
    static final int LONGEST = 500;
    private static final int MOST_WORDS = 32;
    private static final Pattern PIECE = Pattern.compile(
            "(?<minus>-(?=[\\p{L}\"]))?(?:(?<key>[A-Za-z]++):(?=[^ ]))?(?:\"(?<quoted>[^\"]*+)\"?|(?<bare>[^ ]++))");

    static Query parse(String typed, Filter given) {
        String line = PlainText.line(typed).replaceAll("[“”„]", "\"");
        if (line.length() > LONGEST) {
            throw Refusal.invalid("A search can have " + LONGEST + " characters, and this has " + line.length()
                    + ". Keep its rarest words.");
        }
        Filter filter = given;
        StringJoiner text = new StringJoiner(" ");
        List<String> words = new ArrayList<>();
        List<String> phrases = new ArrayList<>();
        List<String> unwanted = new ArrayList<>();
        boolean unfinished = false;
        for (Matcher piece = PIECE.matcher(line); piece.find(); ) {
            boolean quoted = piece.group("quoted") != null;
            String value = piece.group(quoted ? "quoted" : "bare");
            Optional<Filter.Key> key = Optional.ofNullable(piece.group("key"))
                    .flatMap(name -> Coded.find(Filter.Key.class, name.toLowerCase(Locale.ROOT)));
            if (key.isPresent() && piece.group("minus") != null) {
                throw Refusal.invalid(
                        "A filter cannot be turned round. Name what you want, as in status:running,blocked.");
            }
            if (key.isPresent()) {
                filter = filter.with(key.get(), value);
                continue;
            }
            text.add(piece.group());
            List<String> found = Words.sought(piece.group());
            if (piece.group("minus") != null) {
                unwanted.add(String.join(" ", found));
            } else if (!found.isEmpty()) {
                words.addAll(found);
                unfinished = !quoted;
                if (quoted && !Words.sought(value).isEmpty()) {
                    phrases.add(value);
                }
            }
        }
        List<String> distinct =
                words.reversed().stream().distinct().limit(MOST_WORDS).toList().reversed();
        return new Query(text.toString(), distinct, unfinished, phrases, unwanted, filter);
    }

    /** What a record's marker would be, if the query is only that. */
    List<String> markers() {
        String marker = text.toLowerCase(Locale.ROOT);
        return marker.isEmpty() ? List.of() : List.of(marker, "#" + marker);
    }

    boolean isQuoted(String word) {
        return phrases.stream().anyMatch(phrase -> Words.sought(phrase).contains(word));
    }
}

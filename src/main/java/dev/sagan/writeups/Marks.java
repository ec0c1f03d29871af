package dev.sagan.writeups;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One private-use character stands for each binding while a text is parsed. Markdown and HTML take it for a letter, so it comes
 * out where the placeholder was, and nothing that it is filled with can be mistaken for markup or for a typed number.
 */
public final class Marks {
    public static final int MOST = 1000;
    public static final Pattern ANY = Pattern.compile("[\\uE400-\\uE7FF]");
    private static final char FIRST = '\uE400';
    private static final Pattern ENTITY =
            Pattern.compile("&#(?:[xX]0*(\\p{XDigit}{4})(?!\\p{XDigit})|0*(\\d{5})(?!\\d));?");

    private Marks() {}

    public static char of(int index) {
        return (char) (FIRST + index);
    }

    public static int indexOf(char mark) {
        return mark - FIRST;
    }

    /** The filled text of a part, with a mark in place of each of its bindings. Its lines are those of the source. */
    public static String put(String filled, Part part, List<Binding> bindings) {
        StringBuilder marked = new StringBuilder();
        int done = 0;
        for (int index = 0; index < bindings.size(); index++) {
            Binding binding = bindings.get(index);
            if (binding.part() == part) {
                marked.append(withoutTyped(filled.substring(done, binding.start())))
                        .append(of(index));
                done = binding.end();
            }
        }
        return marked + withoutTyped(filled.substring(done));
    }

    /** Each mark as the plain text that it stands for. */
    public static String plain(String marked, List<Binding> bindings) {
        return ANY.matcher(marked)
                .replaceAll(mark -> Matcher.quoteReplacement(
                        find(mark.group(), bindings).map(Binding::text).orElse("")));
    }

    public static Optional<Binding> find(String mark, List<Binding> bindings) {
        int index = indexOf(mark.charAt(0));
        return index < bindings.size() ? Optional.of(bindings.get(index)) : Optional.empty();
    }

    /** For a stored file's text, which goes into a page while the marks of figures are still there. */
    public static String without(String text) {
        return ANY.matcher(text).replaceAll("\uFFFD");
    }

    /** A writer's own such character, typed or as an entity, must not pass for a binding. */
    private static String withoutTyped(String text) {
        return ENTITY.matcher(without(text)).replaceAll(entity -> {
            int code =
                    entity.group(1) != null ? Integer.parseInt(entity.group(1), 16) : Integer.parseInt(entity.group(2));
            return ANY.matcher(Character.toString(code)).matches() ? "\uFFFD" : "$0";
        });
    }
}

package dev.sagan.writeups;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A write-up with its placeholders filled in.
 *
 * @param faults a placeholder that has one stays as it was written, and the text must not be stored
 */
public record Filled(Wording source, Wording text, List<Binding> bindings, List<Remark> faults) {
    public static Filled of(Wording source, Resolver resolver) {
        Filler filler = new Filler(resolver);
        Wording text = Wording.from(part -> filler.fill(part, source.of(part)));
        return new Filled(source, text, filler.bindings(), filler.faults());
    }

    /**
     * The source of a part that a client read filled in, and sends back. Each line that it left as it was gets its placeholders
     * again, so that a client that knows nothing of them unbinds only the lines that it changes.
     */
    public String sourceOf(Part part, String sent) {
        String filled = text.of(part);
        if (sent.equals(filled)) {
            return source.of(part);
        }
        List<String> marked = Marks.put(filled, part, bindings).lines().toList();
        List<String> written = source.of(part).lines().toList();
        String restored = sent.replace("\r\n", "\n");
        for (int line = 0; line < marked.size(); line++) {
            String shown = Marks.ANY.matcher(marked.get(line)).replaceAll(mark -> {
                Binding binding = Marks.find(mark.group(), bindings).orElseThrow();
                return Matcher.quoteReplacement(
                        filled.substring(binding.start(), binding.end()).replace("\r\n", "\n"));
            });
            if (!shown.equals(marked.get(line))) {
                restored = restored.replaceFirst(
                        "(?m)^" + Pattern.quote(shown) + "$", Matcher.quoteReplacement(written.get(line)));
            }
        }
        return restored;
    }
}

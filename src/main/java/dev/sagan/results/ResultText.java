package dev.sagan.results;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.Binding;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Filled;
import dev.sagan.writeups.Marks;
import dev.sagan.writeups.Part;
import dev.sagan.writeups.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a clean result says. Each change to it is a new version.
 *
 * @param title like the claim and the body, filled in
 * @param source the same three with their placeholders
 */
public record ResultText(
        String title,
        String claim,
        String bodyMd,
        @Nullable Confidence confidence,
        Wording source,
        List<Binding> bindings,
        List<Figure> figures) {
    /** What is stored beside the filled text, as JSON. */
    record Composition(Wording source, List<Binding> bindings, List<Figure> figures) {}

    public ResultText {
        title = checked(Part.TITLE, title);
        claim = checked(Part.CLAIM, claim);
        bodyMd = checked(Part.BODY, bodyMd);
        bindings = List.copyOf(bindings);
        figures = List.copyOf(figures);
    }

    /** A text with no placeholders. */
    public ResultText(String title, String claim, String bodyMd, @Nullable Confidence confidence) {
        this(title, claim, bodyMd, confidence, new Wording(title, claim, bodyMd), List.of(), List.of());
    }

    Composition composition() {
        return new Composition(source, bindings, figures);
    }

    /** The plot that Sagan drew as this version's figure, counting from 1. Safe to put in a page as it is. */
    public Optional<String> plot(int number) {
        return number < 1 || number > figures.size()
                ? Optional.empty()
                : Optional.ofNullable(figures.get(number - 1).svg());
    }

    public Filled filled() {
        return new Filled(source, new Wording(title, claim, bodyMd), bindings, List.of());
    }

    /** The part with one of the {@link Marks} in place of each binding, for a renderer. */
    public String marked(Part part) {
        return Marks.put(filled().text().of(part), part, bindings);
    }

    private static String checked(Part part, String text) {
        if (text.isBlank() || text.length() > part.longest()) {
            throw Refusal.invalid("A result's " + part.code() + " needs 1 to " + part.longest() + " characters.");
        }
        return Texts.storable(text);
    }
}

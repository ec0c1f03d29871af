package dev.sagan.writeups;

import java.util.function.Function;

/** A write-up's texts: with their placeholders, or filled in. */
public record Wording(String title, String claim, String bodyMd) {
    public static Wording from(Function<Part, String> text) {
        return new Wording(text.apply(Part.TITLE), text.apply(Part.CLAIM), text.apply(Part.BODY));
    }

    public String of(Part part) {
        return switch (part) {
            case TITLE -> title;
            case CLAIM -> claim;
            case BODY -> bodyMd;
        };
    }
}

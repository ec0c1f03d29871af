package dev.sagan.writeups;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Texts;
import java.util.UUID;

/** A number that is neither bound nor a setting. Its id lasts for as long as the number, its sentence and their part do. */
public record UnboundNumber(String id, String text, String sentence) {
    private static final int LONGEST_SENTENCE = 600;

    static UnboundNumber of(Part part, String text, String sentence) {
        UUID digest = UUID.nameUUIDFromBytes(
                String.join("\n", part.code(), text, sentence).getBytes(UTF_8));
        return new UnboundNumber(
                digest.toString().replace("-", "").substring(0, 12), text, Texts.cut(sentence, LONGEST_SENTENCE));
    }
}

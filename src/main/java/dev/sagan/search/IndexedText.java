package dev.sagan.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A document's text as it is stored: plain, cut into words, and within what a {@code tsvector} can hold. */
final class IndexedText {
    /** The weighted vector of the four texts that {@link #byWeight} gives, bound in that order. */
    static final String VECTOR = """
            setweight(to_tsvector('english', ?::text), 'A') || setweight(to_tsvector('english', ?::text), 'B')
            || setweight(to_tsvector('english', ?::text), 'C') || to_tsvector('english', ?::text)""";

    private static final int LONGEST_TITLE = 300;
    private static final int LONGEST_PASSAGE = 1_000_000;
    private static final int LONGEST_DOCUMENT = 2_000_000;
    // PostgreSQL refuses a vector over 1 MB, and its parser may split a word of ours in two.
    private static final int MOST_WORD_BYTES = 450_000;
    private static final int BYTES_BESIDE_WORD = 5;
    private static final int MOST_GIST_WORDS = 120;

    private final String title;
    private final List<Passage> passages = new ArrayList<>();
    private final Set<String> vocabulary = new HashSet<>();
    private final Set<String> gist = new LinkedHashSet<>();
    private final StringJoiner titleWords = new StringJoiner(" ");
    private final Map<Passage.Weight, StringJoiner> words = new EnumMap<>(Passage.Weight.class);
    private int wordBytes;

    IndexedText(Document document) {
        String wholeTitle = PlainText.line(document.title());
        title = Texts.cut(wholeTitle, LONGEST_TITLE);
        add(title, titleWords, true);
        add(document.marker(), titleWords, false);
        int room = LONGEST_DOCUMENT;
        List<Passage> written = new ArrayList<>(document.passages());
        if (wholeTitle.length() > LONGEST_TITLE) {
            written.addFirst(new Passage(Passage.Weight.SUMMARY, "Title", "", wholeTitle));
        }
        for (Passage passage : written) {
            String text = Texts.cut(PlainText.of(passage.text()), Math.clamp(room, 2, LONGEST_PASSAGE));
            if (room > 0 && !text.isEmpty()) {
                room -= text.length();
                passages.add(new Passage(passage.weight(), passage.label(), passage.anchor(), text));
                add(text, wordsOf(passage.weight()), passage.weight() == Passage.Weight.SUMMARY);
            }
        }
    }

    /** Tells whether the text has changed, without the work of cutting it up. */
    static String fingerprint(Document document) {
        return Sha256.of(document.passages().stream()
                .map(Passage::toString)
                .collect(joining("\n", document.marker() + "\n" + document.title() + "\n", "")));
    }

    String title() {
        return title;
    }

    List<Passage> passages() {
        return passages;
    }

    Set<String> vocabulary() {
        return vocabulary;
    }

    String titleWords() {
        return titleWords.toString();
    }

    String gist() {
        return String.join(" ", gist);
    }

    List<String> byWeight() {
        return Stream.concat(
                        Stream.of(titleWords),
                        Arrays.stream(Passage.Weight.values()).map(this::wordsOf))
                .map(StringJoiner::toString)
                .toList();
    }

    private StringJoiner wordsOf(Passage.Weight weight) {
        return words.computeIfAbsent(weight, any -> new StringJoiner(" "));
    }

    private void add(String text, StringJoiner into, boolean isGist) {
        for (Words.Word found : Words.in(text)) {
            String word = found.text();
            if (wordBytes < MOST_WORD_BYTES && vocabulary.add(word)) {
                wordBytes += word.getBytes(UTF_8).length + BYTES_BESIDE_WORD;
            }
            if (vocabulary.contains(word)) {
                into.add(word);
                if (isGist && gist.size() < MOST_GIST_WORDS) {
                    gist.add(word);
                }
            }
        }
    }
}

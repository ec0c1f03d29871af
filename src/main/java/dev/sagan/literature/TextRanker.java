package dev.sagan.literature;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sagan.platform.Texts;
import dev.sagan.references.Reference;
import dev.sagan.references.Words;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks papers with no agent, by the cosine of tf-idf vectors. A word's rarity is taken from the papers themselves, not from
 * the search index: in a day of arXiv, "model" says nothing.
 */
final class TextRanker {
    private static final double FULL_MARKS = 0.5;
    private static final double RELATED = 0.1;
    private static final double SAME_QUESTION = 0.35;
    private static final int MOST_BEARINGS = 3;
    private static final int MOST_WORDS_NAMED = 5;
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s+(?=\\p{Lu})");
    private static final Pattern DOUBT =
            Pattern.compile("(?i)\\b(not|cannot|no (evidence|effect|benefit|significant)|fail(s|ed)? to"
                    + "|contrary|contradicts?|refutes?|artifacts?|artefacts?|confound\\w*|spurious"
                    + "|illusion|mirage|overstate\\w*)\\b(?! only)|n['’]t\\b");

    /** Of unit length, by stem. */
    private record Vector(Map<String, Double> weights, Map<String, String> words) {}

    /** {@code stems} has the most telling first. */
    private record Match(Interest interest, double cosine, List<String> stems) {}

    private final Map<String, String> stemOf;
    private final Map<String, Integer> documents = new HashMap<>();
    private final int all;
    private final Map<Interest, Vector> interests = new LinkedHashMap<>();

    /** The stemmer gives the stem of each word, and leaves out stop words. */
    TextRanker(List<Interest> current, List<Reference> papers, Function<Set<String>, Map<String, String>> stemmer) {
        List<String> texts = Stream.concat(
                        current.stream().map(interest -> interest.title() + " " + interest.text()),
                        papers.stream().map(paper -> paper.title() + " " + body(paper)))
                .toList();
        stemOf = stemmer.apply(texts.stream().flatMap(TextRanker::words).collect(toSet()));
        all = texts.size();
        texts.forEach(text -> stems(text).forEach(stem -> documents.merge(stem, 1, Integer::sum)));
        current.forEach(interest -> interests.put(interest, vector(interest.title(), interest.text())));
    }

    Judgement judge(Reference paper, Instant now) {
        Vector vector = vector(paper.title(), body(paper));
        List<Match> matches = interests.entrySet().stream()
                .map(interest -> match(vector, interest.getKey(), interest.getValue()))
                .filter(match -> match.stems().size() >= 2)
                .sorted(Comparator.comparingDouble(Match::cosine).reversed())
                .limit(MOST_BEARINGS)
                .toList();
        List<Match> related =
                matches.stream().filter(match -> match.cosine() >= RELATED).toList();
        Map<Match, String> threats = new LinkedHashMap<>();
        related.forEach(match -> threat(paper, match).ifPresent(why -> threats.put(match, why)));
        int score = matches.isEmpty()
                ? 0
                : (int) Math.round(100 * Math.min(1, matches.getFirst().cosine() / FULL_MARKS));
        String relevance = related.stream()
                .map(match -> "Close to " + match.interest().label() + ", by the words "
                        + match.stems().stream()
                                .limit(MOST_WORDS_NAMED)
                                .map(vector.words()::get)
                                .collect(joining(", ")) + ".")
                .collect(joining(" "));
        List<Ranking.Bearing> bearings = related.stream()
                .map(match -> match.interest().bearing(threats.containsKey(match)))
                .toList();
        return new Judgement(
                new Ranking(score, category(paper, bearings, now), bearings, null, now),
                new LitItem.Reasons(
                        null,
                        Texts.blankToNull(relevance),
                        threats.values().stream().findFirst().orElse(null)));
    }

    /** Words cannot tell agreement from dissent, so this only points at the sentence to read. */
    private Optional<String> threat(Reference paper, Match match) {
        Interest interest = match.interest();
        if (interest.entity().kind() == EntityKind.PROJECT) {
            return Optional.empty();
        }
        return Stream.concat(Stream.of(paper.title()), SENTENCE_END.splitAsStream(body(paper)))
                .filter(sentence -> DOUBT.matcher(sentence).find()
                        && !DOUBT.matcher(interest.title()).find())
                .filter(sentence ->
                        stems(sentence).stream().filter(match.stems()::contains).count() >= 2)
                .findFirst()
                .map(sentence -> "May cut against " + interest.label() + ": “"
                        + Texts.inMarkdown(Texts.cut(sentence, 300)) + "”")
                .or(() -> interest.open() && match.cosine() >= SAME_QUESTION
                        ? Optional.of("May already answer what " + interest.label() + " asks.")
                        : Optional.empty());
    }

    private static Ranking.@Nullable Category category(Reference paper, List<Ranking.Bearing> bearings, Instant now) {
        if (bearings.stream().anyMatch(Ranking.Bearing::threatens)) {
            return Ranking.Category.THREATS;
        }
        if (!bearings.isEmpty()) {
            return Ranking.Category.LINKED_TO_RESULTS;
        }
        LocalDate recent = LocalDate.ofInstant(now.minus(Library.FRESH), ZoneOffset.UTC);
        return paper.releasedOn() != null && !paper.releasedOn().isBefore(recent)
                ? Ranking.Category.NEW_RESEARCH
                : null;
    }

    private static Match match(Vector paper, Interest interest, Vector other) {
        Map<String, Double> products = new TreeMap<>();
        paper.weights().forEach((stem, weight) -> {
            Double theirs = other.weights().get(stem);
            if (theirs != null) {
                products.put(stem, weight * theirs);
            }
        });
        return new Match(
                interest,
                products.values().stream().mapToDouble(Double::doubleValue).sum(),
                products.entrySet().stream()
                        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                        .map(Map.Entry::getKey)
                        .toList());
    }

    private Vector vector(String title, String body) {
        Map<String, Double> weights = new HashMap<>();
        Map<String, String> asWritten = new HashMap<>();
        words(title + " " + title + " " + body).filter(stemOf::containsKey).forEach(word -> {
            weights.merge(stemOf.get(word), 1.0, Double::sum);
            asWritten.putIfAbsent(stemOf.get(word), word);
        });
        // Smoothed, so that among three papers the words that they share still count.
        weights.replaceAll((stem, count) ->
                (1 + Math.log(count)) * Math.log((all + 10.0) / (documents.getOrDefault(stem, 0) + 1)));
        double length = Math.sqrt(
                weights.values().stream().mapToDouble(weight -> weight * weight).sum());
        weights.replaceAll((stem, weight) -> weight / length);
        return new Vector(weights, asWritten);
    }

    private Set<String> stems(String text) {
        return words(text).flatMap(word -> Stream.ofNullable(stemOf.get(word))).collect(toSet());
    }

    private static Stream<String> words(String text) {
        return Stream.of(Words.folded(text).split(" "))
                .filter(word -> word.length() > 1 && !Character.isDigit(word.charAt(0)));
    }

    private static String body(Reference paper) {
        return requireNonNullElse(paper.abstractText(), "");
    }
}

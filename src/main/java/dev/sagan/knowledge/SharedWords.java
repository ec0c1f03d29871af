package dev.sagan.knowledge;

import dev.sagan.search.Filter;
import dev.sagan.search.Likeness;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Pairs records by the uncommon words that they share, for a scan with no agent. */
@Component
class SharedWords {

    /** Each costs a search, and what has not changed lately was compared by an earlier scan. */
    private static final int MOST_SOUGHT = 60;

    private static final int MOST_ALIKE = 30;
    private static final int FEWEST_SHARED = 2;

    /** What Sagan's own drafts say of any result. */
    private static final Pattern STOCK = Pattern.compile(
            "(?i)\\b(low|moderate|high) confidence\\b"
                    + "|\\b(supported|refuted|inconclusive|uninterpretable|interval|predictions?|sealed|exploratory|H\\d+|[\\d.]+)\\b");

    private record Pair(Insights.Proposal proposal, double score) {}

    private final Likeness likeness;

    SharedWords(Likeness likeness) {
        this.likeness = likeness;
    }

    /** The most alike first. Words cannot tell agreement from conflict, so each pair is proposed as siblings. */
    List<Insights.Proposal> pairs(List<ScanSubject> lastChangedFirst) {
        Map<UUID, Entity> among = lastChangedFirst.stream()
                .map(ScanSubject::entity)
                .collect(Collectors.toMap(Entity::id, entity -> entity));
        return lastChangedFirst.stream()
                .limit(MOST_SOUGHT)
                .flatMap(subject -> pairsOf(subject, among))
                .sorted(Comparator.comparingDouble(Pair::score).reversed())
                .map(Pair::proposal)
                .toList();
    }

    private Stream<Pair> pairsOf(ScanSubject subject, Map<UUID, Entity> among) {
        String text = STOCK.matcher(subject.text()).replaceAll("");
        return likeness
                .rank(
                        text.lines().findFirst().orElse(""),
                        text,
                        Filter.of(EntityKind.BELIEF, EntityKind.CLEAN_RESULT),
                        MOST_ALIKE)
                .stream()
                .filter(alike ->
                        alike.score() >= Likeness.RELATED && alike.sharedWords().size() >= FEWEST_SHARED)
                .flatMap(alike -> Stream.ofNullable(among.get(alike.found().id()))
                        .map(other -> new Pair(
                                new Insights.Proposal(
                                        subject.entity(),
                                        LinkType.SIBLING,
                                        other,
                                        "Both use the words: " + String.join(", ", alike.sharedWords()) + "."),
                                alike.score())));
    }
}

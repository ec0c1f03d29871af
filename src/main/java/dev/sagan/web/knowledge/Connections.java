package dev.sagan.web.knowledge;

import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.FollowUpLineage;
import dev.sagan.knowledge.Tie;
import dev.sagan.timeline.Entity;
import dev.sagan.web.page.Formats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a record's page shows of its neighbours, to one reader.
 *
 * @param lineage empty unless the record is an experiment with a parent or a follow-up
 * @param updated the beliefs whose update from this result waits for the owner
 */
public record Connections(Entity record, List<Row> rows, List<FollowUpLineage.Member> lineage, List<Belief> updated) {

    public record Row(Tie tie, Label label) {}

    /** Under the words that join them. The lineage has the follow-ups. */
    public Map<String, List<Row>> groups() {
        return rows.stream()
                .filter(row -> lineage.isEmpty() || row.tie().origin() != Tie.Origin.FOLLOW_UP)
                .collect(Collectors.groupingBy(
                        row -> Formats.words(row.tie().words()), LinkedHashMap::new, Collectors.toList()));
    }

    /** The belief that this experiment names. */
    public @Nullable Label tested() {
        return rows.stream()
                .filter(row -> row.tie().origin() == Tie.Origin.BELIEF_TESTED
                        && row.tie().outgoing())
                .map(Row::label)
                .findFirst()
                .orElse(null);
    }

    /** For a belief's page, which has its evidence and tests in sections of their own. */
    Connections without(Set<UUID> shownLinks) {
        List<Row> others = rows.stream()
                .filter(row -> row.tie().link() == null
                        ? row.tie().origin() != Tie.Origin.BELIEF_TESTED
                        : !shownLinks.contains(row.tie().link().id()))
                .toList();
        return new Connections(record, others, lineage, updated);
    }

    public String graphHref() {
        return GraphPage.href(record);
    }

    public String addHref() {
        return NewLinkPage.href(record);
    }
}

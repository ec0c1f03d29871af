package dev.sagan.mcp;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.inbox.Label;
import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.LinkType;
import dev.sagan.knowledge.Links;
import dev.sagan.knowledge.RecordNames;
import dev.sagan.knowledge.Tie;
import dev.sagan.knowledge.Ties;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class LinkTools implements Tool.Source {

    private static final String RECORD = "A record: #12, #12/result, B3, T4, an id, or the address of its page.";

    record OneRecord(@JsonPropertyDescription(RECORD) String record) {}

    record NewLink(
            @JsonPropertyDescription(RECORD) String from,

            @JsonPropertyDescription("How the first stands to the second.")
            LinkType type,

            @JsonPropertyDescription(RECORD) String to,

            @JsonPropertyDescription("Why, in a sentence.") @Nullable
            String note) {}

    record Neighbour(
            String relation,
            EntityKind kind,
            String record,
            @Nullable String note,
            String url) {}

    record Neighbours(String record, List<Neighbour> links) {}

    private final Links links;
    private final Ties ties;
    private final RecordNames names;
    private final Labels labels;

    LinkTools(Links links, Ties ties, RecordNames names, Labels labels) {
        this.links = links;
        this.ties = ties;
        this.names = names;
        this.labels = labels;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>(
                        "read_links",
                        Tool.Effect.READS,
                        OneRecord.class,
                        (call, wanted) -> read(call, names.require(wanted.record())),
                        "List what joins a record to others: typed links, mentions both ways, results, tests and follow-ups."),
                new Tool<>(
                        "link_records",
                        Tool.Effect.ADDS,
                        NewLink.class,
                        this::link,
                        "Link two records. What supports or contradicts a belief becomes its evidence. Its status stays."));
    }

    private Neighbours link(Call call, NewLink link) {
        Entity from = names.require(link.from());
        links.add(from, link.type(), names.require(link.to()), link.note(), call.actor());
        return read(call, from);
    }

    private Neighbours read(Call call, Entity record) {
        return new Neighbours(
                labels.of(record).text(),
                ties.forOwner(record).stream().map(tie -> neighbour(call, tie)).toList());
    }

    private Neighbour neighbour(Call call, Tie tie) {
        Label other = labels.of(tie.other());
        return new Neighbour(
                tie.words(),
                tie.other().kind(),
                other.text(),
                tie.link() == null ? null : tie.link().note(),
                call.link(other.href()));
    }
}

package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEFS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.BeliefVersionsRecord;
import dev.sagan.platform.schema.tables.records.BeliefsRecord;
import dev.sagan.writeups.Confidence;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jooq.Field;

final class BeliefRows {

    private BeliefRows() {}

    static BeliefsRecord write(BeliefContent content) {
        BeliefsRecord row = new BeliefsRecord()
                .setTitle(content.title())
                .setProjectId(content.projectId())
                .setTopic(content.topic())
                .setStatus(content.status().code())
                .setConfidence(content.confidence().name())
                .setIsPublic(content.isPublic());
        for (BeliefPart part : BeliefPart.values()) {
            row.set(column(part), content.part(part));
        }
        return row;
    }

    static Belief read(BeliefsRecord row) {
        Map<BeliefPart, String> parts = new EnumMap<>(BeliefPart.class);
        for (BeliefPart part : BeliefPart.values()) {
            parts.put(part, Objects.requireNonNullElse(row.get(column(part)), ""));
        }
        BeliefContent content = new BeliefContent(
                row.getTitle(),
                row.getProjectId(),
                row.getTopic(),
                Coded.parse(BeliefStatus.class, row.getStatus()),
                Confidence.valueOf(row.getConfidence()),
                parts,
                row.getIsPublic());
        return new Belief(
                row.getId(), row.getNumber(), row.getVersion(), content, row.getCreatedAt(), row.getUpdatedAt());
    }

    static Belief.Version read(BeliefVersionsRecord row) {
        return new Belief.Version(
                row.getVersion(),
                Json.fromColumn(row.getContent(), BeliefContent.class),
                row.getReason(),
                row.getCleanResultId(),
                row.getAuthorKind(),
                row.getCreatedAt());
    }

    /** The columns that hold the owner's words. */
    static List<Field<String>> texts() {
        return Stream.concat(
                        Stream.of(BELIEFS.TITLE),
                        Arrays.stream(BeliefPart.values()).map(BeliefRows::column))
                .toList();
    }

    private static Field<String> column(BeliefPart part) {
        return switch (part) {
            case CURRENT_BELIEF -> BELIEFS.CURRENT_BELIEF;
            case KILL_CRITERIA -> BELIEFS.KILL_CRITERIA;
            case NEXT_TEST -> BELIEFS.NEXT_TEST;
            case EVIDENCE -> BELIEFS.EVIDENCE;
            case COUNTEREVIDENCE -> BELIEFS.COUNTEREVIDENCE;
            case MOTIVATION -> BELIEFS.MOTIVATION;
            case EPISTEMIC_STATUS -> BELIEFS.EPISTEMIC_STATUS;
            case DENSE_DESCRIPTION -> BELIEFS.DENSE_DESCRIPTION;
        };
    }
}

package dev.sagan.web.knowledge;

import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Bearing;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.LinkType;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code matches} are the records that a search for the typed words found, for the owner to pick from. */
public record NewLinkPage(Label record, Form form, List<Label> matches) {

    private static final String BACKWARD = "-backward";

    /** {@code relation} is a type's code, which is marked if the link goes to this record. {@code picked} is one of the matches. */
    public record Form(
            String relation,
            String other,
            String note,
            @Nullable UUID picked) {

        boolean isBackward() {
            return relation.endsWith(BACKWARD);
        }

        LinkType type() {
            return Coded.parse(LinkType.class, relation.replace(BACKWARD, ""));
        }
    }

    public record Relation(String value, String words) {}

    public static String href(Entity record) {
        return "/links/" + record.kind().code() + "/" + record.id() + "/new";
    }

    public static String hrefForEvidence(Belief belief, Bearing bearing) {
        return href(belief.entity()) + "?relation=" + bearing.linkType().code() + BACKWARD;
    }

    /** Each type both ways, except where the other way is a type of its own. */
    public static List<Relation> relations() {
        List<Relation> forward = Arrays.stream(LinkType.values())
                .map(type -> new Relation(type.code(), type.forward()))
                .toList();
        return Arrays.stream(LinkType.values())
                .flatMap(type ->
                        forward.stream().anyMatch(relation -> relation.words().equals(type.backward()))
                                ? Stream.of(new Relation(type.code(), type.forward()))
                                : Stream.of(
                                        new Relation(type.code(), type.forward()),
                                        new Relation(type.code() + BACKWARD, type.backward())))
                .toList();
    }
}

package dev.sagan.web.knowledge;

import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Neighbourhood;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.function.Function;

/** A {@link Neighbourhood} with its records named. */
public record GraphNode(Label label, List<String> words, boolean repeated, List<GraphNode> around, int leftOut) {

    static GraphNode of(Neighbourhood tree, Function<Entity, Label> labels) {
        return new GraphNode(
                labels.apply(tree.record()),
                tree.words(),
                tree.repeated(),
                tree.around().stream().map(next -> of(next, labels)).toList(),
                tree.leftOut());
    }

    /** "is tested by, and mentions". */
    public String relation() {
        return String.join(", and ", words);
    }
}

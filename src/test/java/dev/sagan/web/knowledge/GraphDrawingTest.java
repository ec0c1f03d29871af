package dev.sagan.web.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Neighbourhood;
import dev.sagan.knowledge.Tie;
import dev.sagan.timeline.Entity;
import dev.sagan.web.knowledge.GraphDrawing.Bounds;
import dev.sagan.web.knowledge.GraphDrawing.Box;
import dev.sagan.web.knowledge.GraphDrawing.Look;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphDrawingTest {

    private final List<Entity> records = Stream.generate(() -> Entity.experiment(UUID.randomUUID()))
            .limit(40)
            .toList();

    @Test
    void whereEverythingIsJoinedNoBoxCoversAnotherAndTheRestAreCounted() {
        Neighbourhood tree = Neighbourhood.of(
                records.getFirst(),
                2,
                record -> records.stream()
                        .filter(other -> !other.equals(record))
                        .map(other -> new Tie(other, Tie.Origin.MENTION, true, null))
                        .toList());
        GraphNode centre = GraphNode.of(
                tree,
                record ->
                        new Label(record, "#" + records.indexOf(record), "word ".repeat(records.indexOf(record)), "/"));

        for (GraphDrawing drawing : List.of(GraphDrawing.wide(centre), GraphDrawing.narrow(centre))) {
            List<Bounds> all = drawing.boxes().stream().map(Box::bounds).toList();
            assertThat(all).allSatisfy(box -> {
                assertThat(all).filteredOn(other -> overlap(box, other)).hasSize(1);
                assertThat(box.x() + box.width()).isLessThan(drawing.width());
                assertThat(box.bottom()).isLessThan(drawing.height());
            });
            assertThat(drawing.boxes())
                    .filteredOn(box -> box.look() == Look.PLAIN)
                    .extracting(Box::heading)
                    .doesNotHaveDuplicates();
            assertThat(drawing.boxes().getLast().spoken()).isEqualTo("9 more around Experiment #0");
        }
    }

    @Test
    void aTitleBreaksAtSpacesOrElseWhereItMust() {
        assertThat(GraphDrawing.wrap("warm-up helps\nsmall models a lot", 14, 2))
                .containsExactly("warm-up helps", "small models…");
        assertThat(GraphDrawing.wrap("a".repeat(12), 5, 3)).containsExactly("aaaaa", "aaaaa", "aa");
        assertThat(GraphDrawing.wrap("学习率😀预热", 4, 2)).containsExactly("学习", "率…");
    }

    private static boolean overlap(Bounds one, Bounds other) {
        return one.x() < other.x() + other.width()
                && other.x() < one.x() + one.width()
                && one.y() < other.bottom()
                && other.y() < one.bottom();
    }
}

package dev.sagan.knowledge;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The records around one, as a tree, which can be drawn with no line that crosses another. A pair of joined records is in it once.
 *
 * @param words how the record above stands to this one; empty at the centre
 * @param repeated whether this record has its own place elsewhere in the tree
 * @param leftOut how many more neighbours it has than there is room for
 */
public record Neighbourhood(
        Entity record, List<String> words, boolean repeated, List<Neighbourhood> around, int leftOut) {

    public static final int DEEPEST = 2;

    private static final int MOST_NEAR = 30;
    private static final int MOST_FAR = 4;

    /** {@code ties} gives only what the reader may see, so no path leads through a record that they may not. */
    public static Neighbourhood of(Entity centre, int depth, Function<Entity, List<Tie>> ties) {
        if (depth < 1 || depth > DEEPEST) {
            throw Refusal.invalid("A graph has a depth of 1 or " + DEEPEST + ".");
        }
        Map<Entity, List<String>> neighbours = byRecord(ties.apply(centre));
        List<Entity> near = neighbours.keySet().stream().limit(MOST_NEAR).toList();
        Set<Entity> placed = new HashSet<>(near);
        Set<Entity> expanded = new HashSet<>(Set.of(centre));
        List<Neighbourhood> around = new ArrayList<>();
        for (Entity record : near) {
            expanded.add(record);
            Map<Entity, List<String>> further = depth == 1 ? new HashMap<>() : byRecord(ties.apply(record));
            further.keySet().removeAll(expanded);
            List<Neighbourhood> far = new ArrayList<>();
            further.entrySet().stream()
                    .limit(MOST_FAR)
                    .forEach(next -> far.add(new Neighbourhood(
                            next.getKey(), next.getValue(), !placed.add(next.getKey()), List.of(), 0)));
            around.add(new Neighbourhood(
                    record, requireNonNull(neighbours.get(record)), false, far, further.size() - far.size()));
        }
        return new Neighbourhood(centre, List.of(), false, around, neighbours.size() - near.size());
    }

    private static Map<Entity, List<String>> byRecord(List<Tie> ties) {
        return ties.stream()
                .collect(Collectors.groupingBy(
                        Tie::other,
                        LinkedHashMap::new,
                        Collectors.mapping(
                                Tie::words,
                                Collectors.collectingAndThen(
                                        Collectors.toCollection(LinkedHashSet::new), List::copyOf))));
    }
}

package dev.sagan.search;

import dev.sagan.timeline.EntityKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What has been tried before that is like an idea. It checks no permission. */
@Service
public class EarlierExperiments {
    private static final int CLOSEST = 5;
    private static final int MOST_MORE_THAT_FOUND_NOTHING = 3;
    private static final Filter EXPERIMENTS = Filter.of(EntityKind.EXPERIMENT);

    private final Likeness likeness;

    EarlierExperiments(Likeness likeness) {
        this.likeness = likeness;
    }

    /**
     * The closest, of any project and status. Those that found nothing are the easiest to forget and to repeat, so they
     * have places of their own.
     *
     * @param idea the idea itself, once it is filed
     */
    public List<Alike> like(String title, @Nullable String body, @Nullable UUID idea) {
        Filter foundNothing = EXPERIMENTS.with(Filter.Key.OUTCOME, Outcome.NOTHING.code());
        return Stream.concat(
                        related(title, body, idea, EXPERIMENTS, CLOSEST),
                        related(title, body, idea, foundNothing, MOST_MORE_THAT_FOUND_NOTHING))
                .collect(Collectors.toMap(
                        alike -> alike.found().id(), alike -> alike, (first, again) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    private Stream<Alike> related(String title, @Nullable String body, @Nullable UUID idea, Filter filter, int limit) {
        return likeness.rank(title, body, filter, limit + 1).stream()
                .filter(alike ->
                        alike.score() >= Likeness.RELATED && !alike.found().id().equals(idea))
                .limit(limit);
    }
}

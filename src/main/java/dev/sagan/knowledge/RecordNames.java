package dev.sagan.knowledge;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.Topics;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todos;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Service;

/** Finds a record of any kind from what a person types or pastes. */
@Service
public class RecordNames {

    public static final String EXAMPLES = "#12, #12/result, B3, T4, or the address of its page";

    private static final Pattern NUMBERED = Pattern.compile("(?i)(?:.*/e/)?([#BT]?)([0-9]{1,9})(/result)?");
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Topics topics;
    private final Beliefs beliefs;
    private final Experiments experiments;
    private final CleanResults results;
    private final Todos todos;

    RecordNames(Topics topics, Beliefs beliefs, Experiments experiments, CleanResults results, Todos todos) {
        this.topics = topics;
        this.beliefs = beliefs;
        this.experiments = experiments;
        this.results = results;
        this.todos = todos;
    }

    public Entity require(String typed) {
        return find(typed)
                .orElseThrow(() -> Refusal.invalid(
                        "\"" + Texts.cut(typed.strip(), 80) + "\" names no record. Give " + EXAMPLES + "."));
    }

    /** Empty if the text is no name at all. One that names what does not exist is refused. */
    public Optional<Entity> find(String typed) {
        Matcher numbered = NUMBERED.matcher(typed.strip());
        if (numbered.matches()) {
            return Optional.of(numbered(
                    numbered.group(1).toUpperCase(Locale.ROOT),
                    Integer.parseInt(numbered.group(2)),
                    numbered.group(3) != null));
        }
        List<UUID> ids = ID.matcher(typed)
                .results()
                .map(found -> UUID.fromString(found.group()))
                .toList();
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(ids.stream()
                .flatMap(id -> Arrays.stream(EntityKind.values()).map(kind -> new Entity(kind, id)))
                .filter(this::exists)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no record " + ids.getFirst() + ".")));
    }

    boolean exists(Entity entity) {
        return topic(entity).isPresent();
    }

    Optional<Topic> topic(Entity entity) {
        try {
            return Optional.of(topics.of(entity));
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.NOT_FOUND) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private Entity numbered(String prefix, int number, boolean result) {
        if (result && (prefix.equals("B") || prefix.equals("T"))) {
            throw Refusal.invalid("Only an experiment has a result. Leave out \"/result\".");
        }
        return switch (prefix) {
            case "B" -> beliefs.byNumber(number).entity();
            case "T" -> todos.byNumber(number).entity();
            default -> {
                UUID id = experiments.byNumber(number).id();
                yield result
                        ? results.ofExperiment(id).stream()
                                .findFirst()
                                .map(newest -> new Entity(EntityKind.CLEAN_RESULT, newest.id()))
                                .orElseThrow(() -> Refusal.notFound("#" + number + " has no result yet."))
                        : Entity.experiment(id);
            }
        };
    }
}

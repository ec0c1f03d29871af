package dev.sagan.web.knowledge;

import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.writeups.Confidence;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the owner typed, valid or not. {@code belief} is null for a new one. */
public record BeliefForm(@Nullable Belief belief, Map<String, String> fields, List<Project> projects) {

    /** The parts that are always in view. The rest are in a fold. */
    public static final List<BeliefPart> MAIN =
            List.of(BeliefPart.CURRENT_BELIEF, BeliefPart.KILL_CRITERIA, BeliefPart.NEXT_TEST);

    static BeliefForm blank(@Nullable UUID projectId, List<Project> projects) {
        return new BeliefForm(
                null,
                Map.of(
                        "project",
                        Objects.toString(projectId, ""),
                        "status",
                        BeliefStatus.ACTIVE.name(),
                        "confidence",
                        Confidence.MODERATE.name()),
                projects);
    }

    static BeliefForm of(Belief belief, List<Project> projects) {
        BeliefContent content = belief.content();
        Map<String, String> fields = new HashMap<>(Map.of(
                "title", content.title(),
                "project", Objects.toString(content.projectId(), ""),
                "topic", Objects.toString(content.topic(), ""),
                "status", content.status().name(),
                "confidence", content.confidence().name(),
                "public", String.valueOf(content.isPublic()),
                "version", String.valueOf(belief.version())));
        content.parts().forEach((part, text) -> fields.put(part.code(), text));
        return new BeliefForm(belief, fields, projects);
    }

    /** After a refusal the owner has been told of any later version, so sending the form again replaces that one. */
    BeliefForm against(Belief latest) {
        Map<String, String> again = new HashMap<>(fields);
        again.put("version", String.valueOf(latest.version()));
        return new BeliefForm(latest, again, projects);
    }

    public String field(String name) {
        return fields.getOrDefault(name, "");
    }

    public @Nullable UUID projectId() {
        return projects.stream()
                .map(Project::id)
                .filter(id -> id.toString().equals(field("project")))
                .findFirst()
                .orElse(null);
    }

    public static List<BeliefPart> others() {
        return Arrays.stream(BeliefPart.values())
                .filter(part -> !MAIN.contains(part))
                .toList();
    }

    public boolean hasOthers() {
        return others().stream().anyMatch(part -> !field(part.code()).isBlank());
    }

    public static @Nullable String hint(BeliefPart part) {
        return switch (part) {
            case CURRENT_BELIEF ->
                "The claim in full, with where it holds. Markdown works, and #12 links to an experiment.";
            case KILL_CRITERIA -> "What would make you give it up. You see this beside each result that tests it.";
            case NEXT_TEST -> "The cheapest experiment that could change your mind.";
            case EVIDENCE, COUNTEREVIDENCE -> "In your own words. Results and papers are linked on its page.";
            case MOTIVATION, EPISTEMIC_STATUS, DENSE_DESCRIPTION -> null;
        };
    }

    BeliefContent content() {
        return new BeliefContent(
                field("title"),
                projectId(),
                field("topic"),
                Coded.parse(BeliefStatus.class, field("status").toLowerCase(Locale.ROOT)),
                Arrays.stream(Confidence.values())
                        .filter(confidence -> confidence.name().equals(field("confidence")))
                        .findFirst()
                        .orElseThrow(() -> Refusal.invalid("Choose a confidence: LOW, MODERATE or HIGH.")),
                Arrays.stream(BeliefPart.values()).collect(Collectors.toMap(part -> part, part -> field(part.code()))),
                field("public").equals("true"));
    }
}

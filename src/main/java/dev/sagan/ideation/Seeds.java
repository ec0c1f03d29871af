package dev.sagan.ideation;

import static dev.sagan.ideation.Seed.Draft.quote;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.Ranking;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectStatus;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Makes the deck of questions for each kind of record. It needs no model. */
@Service
public class Seeds {
    private static final int MOST_OF_A_KIND = 3;
    private static final int MOST_LISTED = 30;

    private final CleanResults results;
    private final RunReports reports;
    private final Experiments experiments;
    private final Beliefs beliefs;
    private final Library library;
    private final Projects projects;

    Seeds(
            CleanResults results,
            RunReports reports,
            Experiments experiments,
            Beliefs beliefs,
            Library library,
            Projects projects) {
        this.results = results;
        this.reports = reports;
        this.experiments = experiments;
        this.beliefs = beliefs;
        this.library = library;
        this.projects = projects;
    }

    public Seed of(Entity source) {
        return switch (source.kind()) {
            case CLEAN_RESULT -> of(results.get(source.id()));
            case BELIEF -> of(beliefs.get(source.id()));
            case LIT_ITEM -> of(library.get(source.id()));
            case PROJECT -> of(projects.get(source.id()));
            default -> throw Refusal.invalid("A session starts from a clean_result, belief, lit_item or project.");
        };
    }

    /** Some of each kind, to start from. */
    public List<Entity> recent(int ofEachKind) {
        return Stream.of(
                        results.latest(ofEachKind, 0).stream()
                                .map(result -> new Entity(EntityKind.CLEAN_RESULT, result.id())),
                        beliefs.list(Beliefs.Filter.HELD, ofEachKind, 0).stream()
                                .map(Belief::entity),
                        Stream.of(Library.View.QUEUE, Library.View.KEPT, Library.View.SUGGESTED)
                                .flatMap(view -> library.list(Library.Query.of(view), ofEachKind, 0).stream())
                                .map(LitItem::entity)
                                .distinct()
                                .limit(ofEachKind),
                        projects.all().stream()
                                .filter(project -> project.status() == ProjectStatus.ACTIVE)
                                .limit(ofEachKind)
                                .map(project -> new Entity(EntityKind.PROJECT, project.id())))
                .flatMap(Function.identity())
                .toList();
    }

    private Seed of(CleanResult result) {
        var draft = new Seed.Draft();
        String title = result.text().title();
        String text =
                title + "\n\n" + result.text().claim() + "\n\n" + result.text().bodyMd();
        if (result.retraction() == null) {
            reports.behind(result).ifPresent(report -> askAboutVerdicts(report, draft));
            draft.offer(
                    "Replicate: " + title,
                    "Run it again with new seeds and new data, and predict beforehand:\n\n"
                            + result.text().claim());
        } else {
            String reason = result.retraction().reason();
            text = "Retracted: " + reason + "\n\n" + text;
            draft.ask("Retracted", "It was retracted: " + quote(reason) + ". What design would not have that flaw?")
                    .offer("Redo without the flaw: " + title, "It was retracted because:\n\n" + reason);
        }
        draft.ask("Confounds", "What else could give these numbers, and which control would tell the two apart?")
                .ask("Mechanism", "If the claim holds, what causes it? What could you remove to make it vanish?")
                .ask("Limits", "At which scale, model or data would you bet that it stops holding?")
                .ask("Consequence", "What else must be true if this is, that nobody has measured?");
        Optional<Details> experiment = Optional.ofNullable(result.source().experimentId())
                .map(experiments::get)
                .map(Experiment::details);
        return draft.about(
                title,
                result.href(),
                text,
                experiment.map(Details::projectId).orElse(null),
                experiment.map(Details::beliefId).orElse(null));
    }

    private static void askAboutVerdicts(RunReport report, Seed.Draft draft) {
        Set<String> asked = new HashSet<>();
        for (Finding finding : report.findings()) {
            if (finding.verdict() == Verdict.SUPPORTED || asked.size() == MOST_OF_A_KIND || !asked.add(finding.id())) {
                continue;
            }
            String claim = report.predictionOf(finding).claim();
            String which = finding.id() + ", " + quote(claim) + ", was "
                    + finding.verdict().label()
                    + (finding.group().isEmpty()
                            ? ""
                            : " for " + String.join(", ", finding.group().values())) + ". ";
            if (finding.verdict() == Verdict.REFUTED) {
                draft.ask("Surprise", which + "What did you assume that is false?");
            } else {
                draft.ask("Unsettled", which + "What would settle it: more units, less noise or another measure?")
                        .offer("Settle: " + claim, which + requireNonNullElse(finding.reason(), ""));
            }
        }
    }

    private static Seed of(Belief belief) {
        var draft = new Seed.Draft();
        BeliefContent content = belief.content();
        String kill = content.part(BeliefPart.KILL_CRITERIA);
        if (kill == null) {
            draft.ask(
                    "Kill it",
                    "Which result would make you give this up, and what is the cheapest way to look for it?");
        } else {
            draft.ask("Kill it", "You would give it up if " + quote(kill) + ". What is the cheapest way to find out?")
                    .offer("Try to refute: " + belief.title(), "It is given up if:\n\n" + kill);
        }
        String next = content.part(BeliefPart.NEXT_TEST);
        if (next != null) {
            draft.ask("Next test", "You planned " + quote(next) + ". Is that still the test that would move you most?");
        }
        draft.offer(
                "Test: " + belief.title(),
                requireNonNullElse(next, "Name the measure, the control, and the value that would count against it."));
        String against = content.part(BeliefPart.COUNTEREVIDENCE);
        if (against != null) {
            draft.ask("Against it", "What would explain both the belief and " + quote(against) + "?");
        }
        draft.ask("Rival", "What would a sceptic believe instead, and where do your predictions part?")
                .ask("Weakest link", "Which piece of the evidence would you least like to see rerun?")
                .ask("Consequence", "If it is true, what should you do or build differently?");
        return draft.about(belief.title(), belief.href(), content.markdown(), content.projectId(), belief.id());
    }

    private Seed of(LitItem paper) {
        var draft = new Seed.Draft();
        List<Ranking.Bearing> bearings =
                paper.ranking() == null ? List.of() : paper.ranking().bearings();
        bearings.stream().limit(MOST_OF_A_KIND).forEach(bearing -> {
            if (bearing.threatens()) {
                draft.ask(
                        "Threat",
                        "It may threaten " + quote(bearing.title()) + ". Which experiment would show who is right?");
            } else {
                draft.ask(
                        "Bearing",
                        "It bears on " + quote(bearing.title())
                                + ". What does it predict there that you have not tested?");
            }
        });
        draft.ask("Replicate", "Which one claim would you check first, and what is the smallest run that could?")
                .ask("Borrow", "Which of its methods, measures or data would improve your own experiments?")
                .ask("Missing control", "Which baseline or control did the authors leave out?")
                .ask("Limits", "Where would you expect its finding to fail?")
                .offer(
                        "Replicate: " + paper.title(),
                        "Check its main claim in the smallest setting that could refute it.");
        Optional<Belief> belief = bearings.stream()
                .map(Ranking.Bearing::entity)
                .filter(entity -> entity.kind() == EntityKind.BELIEF)
                .findFirst()
                .map(entity -> beliefs.get(entity.id()));
        // That it shares words with a belief is too little to say that an experiment from it tests that belief.
        return draft.about(
                paper.title(),
                paper.href(),
                paper.title() + "\n\n" + paper.text(),
                belief.map(found -> found.content().projectId()).orElse(null),
                null);
    }

    private Seed of(Project project) {
        var draft = new Seed.Draft();
        List<Experiment> done = experiments.ofProject(project.id());
        List<Belief> held = beliefs.list(new Beliefs.Filter(BeliefStatus.HELD, project.id()), MOST_LISTED, 0);
        held.stream()
                .filter(belief -> done.stream()
                        .noneMatch(experiment ->
                                belief.id().equals(experiment.details().beliefId())))
                .limit(MOST_OF_A_KIND)
                .forEach(belief -> draft.ask(
                                "Untested", "No experiment here tests " + quote(belief.title()) + ". Which would?")
                        .offer(
                                "Test: " + belief.title(),
                                requireNonNullElse(
                                        belief.content().part(BeliefPart.NEXT_TEST),
                                        "No experiment tests " + belief.marker() + " yet.")));
        held.stream()
                .filter(belief -> belief.status() == BeliefStatus.WEAKENED)
                .limit(MOST_OF_A_KIND)
                .forEach(belief ->
                        draft.ask("Weakened", quote(belief.title()) + " has been weakened. What would settle it?"));
        draft.ask("Riskiest assumption", "What does everything here rest on that has never been checked?")
                .ask("Cheapest surprise", "Which run of under an hour could most change your mind?")
                .ask("The missing figure", "If you wrote the paper today, which figure would a referee ask for?")
                .ask("Stop", "Which result would tell you to end the project?");
        String text = Stream.of(
                        Stream.of(project.title(), requireNonNullElse(project.summaryMd(), "")),
                        held.stream()
                                .map(belief -> "Belief (" + belief.content().standing() + "): " + belief.title()),
                        done.stream()
                                .limit(MOST_LISTED)
                                .map(experiment -> "Experiment #" + experiment.number() + " ("
                                        + experiment.status().code() + "): " + experiment.title()),
                        results.ofProject(project.id()).stream()
                                .limit(MOST_LISTED)
                                .map(result -> "Result (" + result.status().code() + "): "
                                        + result.text().claim()))
                .flatMap(Function.identity())
                .collect(Collectors.joining("\n\n"));
        return draft.about(project.title(), project.href(), text, project.id(), null);
    }
}

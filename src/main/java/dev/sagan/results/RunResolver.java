package dev.sagan.results;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.RowSearch;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Refusal;
import dev.sagan.plots.FigureRequest;
import dev.sagan.writeups.Bound;
import dev.sagan.writeups.Placeholder;
import dev.sagan.writeups.Resolver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the placeholders of one version of one result. It reads files, so is not for a transaction. */
final class RunResolver implements Resolver {
    private static final Pattern FOLLOW_UP = Pattern.compile("(?i)(?:followup|#)(\\d{1,9})\\.(.+)");

    private final UUID resultId;
    private final @Nullable Grounds grounds;
    private final BlobStore blobs;
    private final Figures drawing;
    private final List<Prediction> explorations;
    private final Map<UUID, RunFiles> files = new HashMap<>();
    private final List<Figure> figures = new ArrayList<>();
    private @Nullable List<Finding> explored;

    /** A run, and what is left of a name once it has said which. */
    private record Scoped(RunReport report, String name) {}

    RunResolver(
            UUID resultId, @Nullable Grounds grounds, List<Prediction> explorations, BlobStore blobs, Figures drawing) {
        this.resultId = resultId;
        this.grounds = grounds;
        this.explorations = explorations;
        this.blobs = blobs;
        this.drawing = drawing;
    }

    List<Figure> figures() {
        return List.copyOf(figures);
    }

    /** The text of a record that Sagan did not run may have braces of its own. */
    @Override
    public boolean isStrict() {
        return grounds != null;
    }

    @Override
    public Resolved resolve(Placeholder placeholder) {
        try {
            return switch (placeholder) {
                case Placeholder.Figure figure -> draw(figure.arguments());
                case Placeholder.Named named -> named(named);
                case Placeholder.FileField field -> {
                    Scoped path = scope(field.path());
                    yield filesOf(path.report())
                            .field(new Placeholder.FileField(
                                    path.name(), field.selectors(), field.column(), field.format()));
                }
                case Placeholder.Sample sample -> {
                    Scoped path = scope(sample.path());
                    yield filesOf(path.report())
                            .sample(new Placeholder.Sample(path.name(), sample.selectors(), sample.columns()));
                }
            };
        } catch (RowSearch.NotFound e) {
            throw Refusal.invalid(String.valueOf(e.getMessage()));
        }
    }

    private Resolved draw(String arguments) {
        FigureRequest request = FigureRequest.parse(arguments);
        RunReport report = grounds == null ? null : grounds.report();
        List<Prediction> declared = explorations.stream()
                .filter(exploration -> request.predictions().contains(exploration.id()))
                .toList();
        figures.add(drawing.resolve(
                request,
                report,
                report == null || declared.isEmpty()
                        ? Figures.Explored.NONE
                        : new Figures.Explored(declared, explored(report))));
        Figure figure = figures.getLast();
        String url = figure.image() != null ? figure.image().href() : CleanResult.figureUrl(resultId, figures.size());
        return new Resolved(figure.caption(), new Bound.Figure(figures.size() - 1, url, request.ownWords()));
    }

    private Resolved named(Placeholder.Named named) {
        Optional<FollowUpReport> followUp = followUp(named.name());
        if (followUp.isPresent() && named.name().matches("[^.]+\\.name")) {
            return Resolved.words("#" + followUp.get().experiment().number());
        }
        Scoped scoped = scope(named.name());
        RunReport report = scoped.report();
        String name = scoped.name() + (named.field().isEmpty() ? "" : "." + named.field());
        Map<String, String> words = RunWords.of(report);
        if (words.containsKey(name)) {
            return Resolved.words(words.get(name));
        }
        List<Prediction> known = Stream.concat(
                        report.plan().predictions().stream(),
                        followUp.isEmpty() ? explorations.stream() : Stream.empty())
                .toList();
        Prediction prediction = known.stream()
                .filter(candidate -> (name + ".")
                        .regionMatches(
                                true, 0, candidate.id() + ".", 0, candidate.id().length() + 1))
                .max(Comparator.comparingInt(
                                (Prediction candidate) -> candidate.id().length())
                        .thenComparing(candidate -> name.startsWith(candidate.id())))
                .orElseThrow(() -> Refusal.invalid("There is no such placeholder. There are "
                        + RunFiles.list(Stream.concat(known.stream().map(Prediction::id), words.keySet().stream()))
                        + ". A field of a file is written {{FILE:COLUMN}}."));
        boolean declared = !report.plan().predictions().contains(prediction);
        List<Finding> findings = (declared ? explored(report) : report.findings())
                .stream()
                        .filter(finding -> finding.id().equals(prediction.id()))
                        .toList();
        if (findings.isEmpty()) {
            throw Refusal.invalid(prediction.id() + " has no verdict yet.");
        }
        String path = name.substring(Math.min(name.length(), prediction.id().length() + 1));
        return new PredictionValues(report, prediction, findings, declared)
                .resolve(named.selectors(), path, named.format());
    }

    private List<Finding> explored(RunReport report) {
        if (explored == null) {
            explored = filesOf(report).evaluate(explorations);
        }
        return explored;
    }

    private Scoped scope(String name) {
        return followUp(name)
                .map(followUp -> {
                    if (followUp.report() == null) {
                        throw Refusal.invalid("Follow-up #"
                                + followUp.experiment().number() + " has no numbers. " + followUp.standing());
                    }
                    return new Scoped(followUp.report(), name.substring(name.indexOf('.') + 1));
                })
                .orElseGet(() -> new Scoped(requireGrounds().report(), name));
    }

    private Optional<FollowUpReport> followUp(String name) {
        Matcher prefix = FOLLOW_UP.matcher(name);
        if (!prefix.matches()) {
            return Optional.empty();
        }
        List<FollowUpReport> all = requireGrounds().followUps();
        return Optional.of(all.stream()
                .filter(followUp -> followUp.experiment().number() == Integer.parseInt(prefix.group(1)))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("There is no such follow-up. "
                        + (all.isEmpty()
                                ? "This experiment has none."
                                : "There are "
                                        + RunFiles.list(all.stream().map(found -> Grounds.prefix(found) + "name"))
                                        + "."))));
    }

    private Grounds requireGrounds() {
        if (grounds == null) {
            throw Refusal.invalid("Sagan did not run this experiment, so it has nothing to bind.");
        }
        return grounds;
    }

    private RunFiles filesOf(RunReport report) {
        return files.computeIfAbsent(report.run().id(), id -> new RunFiles(report, blobs));
    }
}

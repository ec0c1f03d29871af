package dev.sagan.cli;

import dev.sagan.api.BeliefJson.BeliefDetail;
import dev.sagan.api.BeliefJson.BeliefView;
import dev.sagan.api.BeliefJson.ChainView;
import dev.sagan.api.BeliefJson.ClaimView;
import dev.sagan.api.BeliefJson.EvidenceView;
import dev.sagan.api.BeliefJson.FileView;
import dev.sagan.api.BeliefJson.UpdateView;
import dev.sagan.knowledge.Bearing;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A belief, as a terminal shows it. */
final class BeliefLines {

    private BeliefLines() {}

    static String standing(BeliefView belief) {
        return belief.status().code() + ", " + belief.confidence().name().toLowerCase(Locale.ROOT) + " confidence";
    }

    static String proposal(UpdateView update) {
        return "#" + update.experimentNumber() + " has an accepted result. " + update.why() + " " + update.change();
    }

    static List<String> body(BeliefDetail detail) {
        BeliefView belief = detail.belief();
        List<String> lines = new ArrayList<>();
        detail.retracted()
                .forEach(result ->
                        lines.add("It rests on a retracted result, \"" + result.title() + "\": " + result.reason()));
        detail.updates().stream()
                .limit(1)
                .forEach(update ->
                        lines.add(proposal(update) + " Settle it: sagan belief confirm|dismiss B" + belief.number()));
        section(lines, BeliefPart.CURRENT_BELIEF.heading(), text(belief.currentBelief()));
        section(lines, BeliefPart.KILL_CRITERIA.heading(), text(belief.killCriteria()));
        section(lines, BeliefPart.NEXT_TEST.heading(), text(belief.nextTest()));
        for (Bearing bearing : Bearing.values()) {
            String notes = switch (bearing) {
                case FOR -> belief.evidence();
                case AGAINST -> belief.counterevidence();
                case NEITHER -> null;
            };
            Stream<String> pieces = detail.evidence().stream()
                    .filter(piece -> piece.bearing() == bearing)
                    .flatMap(BeliefLines::piece);
            section(lines, bearing.heading(), Stream.concat(text(notes), pieces));
        }
        section(lines, BeliefPart.MOTIVATION.heading(), text(belief.motivation()));
        section(lines, BeliefPart.EPISTEMIC_STATUS.heading(), text(belief.epistemicStatus()));
        section(lines, BeliefPart.DENSE_DESCRIPTION.heading(), text(belief.denseDescription()));
        section(
                lines,
                "Tested by",
                text(detail.testedBy().stream().map(number -> "#" + number).collect(Collectors.joining(", "))));
        return lines;
    }

    private static Stream<String> piece(EvidenceView piece) {
        List<String> lines = new ArrayList<>(List.of(LinkCommands.name(piece.record())));
        ChainView chain = piece.chain();
        if (chain != null) {
            if (chain.seal() != null && chain.commit() != null) {
                lines.add("  #" + chain.experimentNumber() + ", seal " + Texts.shortHash(chain.seal()) + ", commit "
                        + Texts.shortHash(chain.commit()));
            }
            for (ClaimView claim : chain.predictions()) {
                claim.verdicts()
                        .forEach(one -> lines.add(
                                "  " + one.name() + " " + one.verdict().label() + ": " + one.measured()));
                claim.files().forEach(file -> lines.add("    " + file(file)));
            }
            chain.otherFiles().forEach(file -> lines.add("  " + file(file)));
        }
        return lines.stream();
    }

    private static String file(FileView file) {
        return file.sha256() + "  " + (file.job().isEmpty() ? "" : file.job() + "/") + file.path();
    }

    private static Stream<String> text(@Nullable String text) {
        return text == null ? Stream.empty() : text.lines();
    }

    private static void section(List<String> lines, String heading, Stream<String> content) {
        List<String> indented = content.map(line -> "  " + line).toList();
        if (!indented.isEmpty()) {
            lines.addAll(List.of("", heading));
            lines.addAll(indented);
        }
    }
}

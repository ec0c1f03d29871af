package dev.sagan.plans;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;

/** Finds a plan's blocks, and those that were meant as blocks but that Markdown does not read as such. */
final class Fences {
    private static final Pattern OPENING =
            Pattern.compile("(?i)(`{3,}|~{3,})\\h*(" + String.join("|", Block.Kind.tags()) + ")\\h*");
    private static final Set<String> DATA_TAGS = Set.of("", "yaml", "yml", "json", "jsonc");

    private final Problems problems;
    private final Predicate<Block.Kind> wanted;
    private final List<Block> blocks = new ArrayList<>();
    private final List<FencedCodeBlock> possibleJobs = new ArrayList<>();

    private Fences(Predicate<Block.Kind> wanted, Problems problems) {
        this.wanted = wanted;
        this.problems = problems;
    }

    /** A block that is mistagged or hidden is returned without content, so that it is not also reported as absent. */
    static List<Block> find(Markdown markdown, Predicate<Block.Kind> wanted, Problems problems) {
        Fences fences = new Fences(wanted, problems);
        for (Node node : Markdown.walk(markdown.root())) {
            if (node instanceof FencedCodeBlock fence) {
                fences.read(fence);
            } else if (node instanceof IndentedCodeBlock code) {
                fences.reportHidden(
                        node, code.getLiteral(), "is indented by four spaces or more. Move it to the left margin.");
            } else if (node instanceof HtmlBlock html
                    && !html.getLiteral().stripLeading().startsWith("<!--")) {
                fences.reportHidden(
                        node, html.getLiteral(), "is read as part of the HTML above it. Put a blank line before it.");
            }
        }
        if (fences.blocks.stream().noneMatch(block -> block.kind().holdsJobs())) {
            fences.possibleJobs.forEach(fence -> fences.refuseTag(fence, Block.Kind.COMPUTE));
        }
        return List.copyOf(fences.blocks);
    }

    static Optional<Block.Kind> kind(FencedCodeBlock fence) {
        return Block.Kind.tagged(tag(fence).split("\\h+", -1)[0]);
    }

    private static String tag(FencedCodeBlock fence) {
        return Objects.requireNonNullElse(fence.getInfo(), "").strip().toLowerCase(Locale.ROOT);
    }

    private void read(FencedCodeBlock fence) {
        int line = Markdown.firstLine(fence);
        Optional<Block.Kind> kind = kind(fence);
        List<Block.Kind> swallowed = swallowedBy(fence);
        if (fence.getClosingFenceLength() == null || !swallowed.isEmpty()) {
            List<Block.Kind> lost = Stream.concat(kind.stream(), swallowed.stream())
                    .filter(wanted)
                    .toList();
            if (!lost.isEmpty() || (kind.isEmpty() && wanted.test(Block.Kind.COMPUTE))) {
                problems.error(
                        line,
                        Set.of("markdown", "md").contains(tag(fence))
                                ? "The plan is inside this `" + tag(fence)
                                        + "` fence. Remove the fence and the text around it."
                                : "This fence is never closed. Add a line of " + marker(fence)
                                        + " where the block ends.");
            }
            lost.forEach(each -> blocks.add(new Block(each, line, Optional.empty())));
        } else if (kind.isPresent()) {
            kind.filter(wanted).ifPresent(found -> blocks.add(new Block(found, line, Optional.of(fence.getLiteral()))));
        } else {
            intendedKind(fence).ifPresent(meant -> refuseTag(fence, meant));
            if (DATA_TAGS.contains(tag(fence)) && hasKey(fence.getLiteral(), "command|dockerArgs")) {
                possibleJobs.add(fence);
            }
        }
    }

    private void refuseTag(FencedCodeBlock fence, Block.Kind meant) {
        String cause = tag(fence).isEmpty() ? "This block has no tag" : "This block is tagged `" + tag(fence) + "`";
        String fix = "Open it with ```" + meant.tag() + ", or with ```text if it is only an illustration.";
        refuse(meant, Markdown.firstLine(fence), cause + ", so it is not read. " + fix);
    }

    private static String marker(FencedCodeBlock fence) {
        return Objects.requireNonNullElse(fence.getFenceCharacter(), "`")
                .repeat(Objects.requireNonNullElse(fence.getOpeningFenceLength(), 3));
    }

    /** A fence left open is closed by the end of the next block, whose opening it then holds. */
    private static List<Block.Kind> swallowedBy(FencedCodeBlock fence) {
        return fence.getLiteral()
                .lines()
                .filter(line -> fence.getClosingFenceLength() == null || line.startsWith(marker(fence)))
                .flatMap(line -> opens(line).stream())
                .toList();
    }

    private static Optional<Block.Kind> opens(String line) {
        Matcher opening = OPENING.matcher(line);
        return opening.matches() ? Block.Kind.tagged(opening.group(2)) : Optional.empty();
    }

    private static Optional<Block.Kind> intendedKind(FencedCodeBlock fence) {
        String content = fence.getLiteral();
        if (!DATA_TAGS.contains(tag(fence))) {
            return Arrays.stream(tag(fence).split("[^\\w-]+"))
                    .flatMap(word -> Spelling.nearest(word, Block.Kind.tags()).flatMap(Block.Kind::tagged).stream())
                    .findFirst();
        }
        // Two keys each, because other tools' configuration has a `command` or `data` too.
        if (hasKey(content, "expect") && hasKey(content, "claim|data")) {
            return Optional.of(Block.Kind.PREDICTIONS);
        }
        boolean job = hasKey(content, "command|dockerArgs")
                && hasKey(content, "outputs|backend|gpuType|estimatedMinutes|maxMinutes|needs");
        return job ? Optional.of(Block.Kind.COMPUTE) : Optional.empty();
    }

    private static boolean hasKey(String content, String keys) {
        return Pattern.compile("\\b(" + keys + ")\"?:").matcher(content).find();
    }

    private void reportHidden(Node node, String literal, String cause) {
        List<String> lines = literal.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int line = Markdown.firstLine(node) + i;
            opens(lines.get(i).strip())
                    .ifPresent(kind -> refuse(kind, line, "This `" + kind.tag() + "` block " + cause));
        }
    }

    private void refuse(Block.Kind kind, int line, String message) {
        if (wanted.test(kind)) {
            problems.error(line, message);
            blocks.add(new Block(kind, line, Optional.empty()));
        }
    }
}

package dev.sagan.plans;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;

/** Splits a plan's prose into sections and checks its headings. */
final class Outline {
    private Outline() {}

    static List<Section> read(Markdown markdown, PlanAuthor author, Problems problems) {
        List<Node> starts = sectionHeadings(markdown);
        Set<Integer> blockLines = blockLines(markdown);
        Set<Heading> missing = EnumSet.allOf(Heading.class);
        List<Section> sections = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            Node start = starts.get(i);
            int end = i + 1 < starts.size()
                    ? Markdown.firstLine(starts.get(i + 1))
                    : markdown.lines().size() + 1;
            String body = IntStream.range(Markdown.lastLine(start) + 1, end)
                    .filter(line -> !blockLines.contains(line))
                    .mapToObj(line -> markdown.lines().get(line - 1))
                    .dropWhile(String::isBlank)
                    .collect(Collectors.joining("\n"))
                    .stripTrailing();
            Section section = new Section(Markdown.plainText(start), body);
            sections.add(section);
            Heading.of(section.title()).ifPresent(heading -> {
                if (!missing.remove(heading)) {
                    problems.warning(
                            Markdown.firstLine(start),
                            "`## " + heading.title() + "` appears twice. Merge the two sections.");
                } else if (heading == Heading.GOAL && body.isEmpty()) {
                    problems.error(
                            Markdown.firstLine(start),
                            "The Goal is empty. Say in a sentence what the experiment is to find out.");
                }
            });
        }
        reportMissing(missing, author, problems);
        return sections;
    }

    /** Level 2, and the level at which the Goal is written; at level 1, all but the plan's title. */
    private static List<Node> sectionHeadings(Markdown markdown) {
        int goalLevel = markdown.headings().stream()
                .filter(heading -> Heading.GOAL.matches(Markdown.plainText(heading)))
                .mapToInt(heading -> heading.getLevel())
                .min()
                .orElse(2);
        Node title = Titles.heading(markdown).orElse(markdown.root());
        return markdown.headings().stream()
                .filter(heading ->
                        (heading.getLevel() <= 2 || heading.getLevel() == goalLevel) && !heading.equals(title))
                .map(Node.class::cast)
                .toList();
    }

    private static Set<Integer> blockLines(Markdown markdown) {
        return Markdown.walk(markdown.root()).stream()
                .filter(node -> node instanceof FencedCodeBlock fence
                        && Fences.kind(fence).isPresent())
                .flatMap(node -> IntStream.rangeClosed(Markdown.firstLine(node), Markdown.lastLine(node))
                        .boxed())
                .collect(Collectors.toSet());
    }

    private static void reportMissing(Set<Heading> missing, PlanAuthor author, Problems problems) {
        List<String> optional = new ArrayList<>();
        for (Heading heading : missing) {
            if (heading == Heading.GOAL || author == PlanAuthor.AGENT) {
                problems.error(
                        1, "The plan has no `## " + heading.title() + "` section. Add that heading and its text.");
            } else {
                optional.add(heading.title());
            }
        }
        if (!optional.isEmpty()) {
            problems.warning(
                    1,
                    optional.size() == 1
                            ? "The plan leaves out the optional section " + optional.getFirst() + "."
                            : "The plan leaves out " + optional.size() + " optional sections, such as "
                                    + optional.getFirst() + ".");
        }
    }
}

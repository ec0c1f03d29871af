package dev.sagan.web.result;

import static java.util.stream.Collectors.joining;

import dev.sagan.results.CleanResult;
import dev.sagan.web.page.Prose;
import gg.jte.Content;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.BulletList;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.renderer.text.TextContentRenderer;
import org.jspecify.annotations.Nullable;

/** A write-up's Markdown, cut into the blocks that the page sets differently. */
public record ResultBody(List<Block> blocks) {
    public sealed interface Block {}

    /** A list whose every item starts with a bold lead. */
    public record Summary(Content list) implements Block {}

    /** The SVG is Sagan's own drawing. */
    public record Figure(String svg, String caption) implements Block {}

    public record Other(Content prose) implements Block {}

    static ResultBody of(CleanResult result, @Nullable String svg) {
        String figureUrl = CleanResult.figureUrl(result.id(), 1);
        return new ResultBody(children(Prose.parse(result.text().bodyMd())).stream()
                .map(node -> block(node, figureUrl, svg))
                .toList());
    }

    private static Block block(Node node, String figureUrl, @Nullable String svg) {
        if (svg != null
                && node instanceof Paragraph
                && node.getFirstChild() instanceof Image image
                && image.getNext() == null
                && image.getDestination().equals(figureUrl)) {
            TextContentRenderer text = TextContentRenderer.builder().build();
            return new Figure(svg, children(image).stream().map(text::render).collect(joining()));
        }
        boolean summary = node instanceof BulletList && children(node).stream().allMatch(ResultBody::hasBoldLead);
        return summary ? new Summary(Prose.of(node)) : new Other(Prose.of(node));
    }

    private static boolean hasBoldLead(Node item) {
        return item.getFirstChild() instanceof Paragraph paragraph
                && paragraph.getFirstChild() instanceof StrongEmphasis;
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}

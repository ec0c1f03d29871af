package dev.sagan.sharing;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** A plan's reasoning, without its blocks, or its sections on machines and money. */
final class PlanProse {
    private static final List<Extension> TABLES = List.of(TablesExtension.create());
    private static final Pattern OWNERS_BUSINESS =
            Pattern.compile("(?i)\\b(compute|hardware|costs?|budget|spend|approval)\\b");

    private PlanProse() {}

    static String of(String plan) {
        Node document = Parser.builder().extensions(TABLES).build().parse(plan);
        int hiddenLevel = 0;
        for (Node block : children(document)) {
            // The title is the record's own.
            boolean isTitle =
                    block instanceof Heading heading && heading.getLevel() == 1 && block.getPrevious() == null;
            if (!isTitle
                    && block instanceof Heading heading
                    && (hiddenLevel == 0 || heading.getLevel() <= hiddenLevel)) {
                hiddenLevel = OWNERS_BUSINESS
                                .matcher(TextContentRenderer.builder().build().render(heading))
                                .find()
                        ? heading.getLevel()
                        : 0;
            }
            if (isTitle || hiddenLevel > 0) {
                block.unlink();
            }
        }
        dropBlocks(document);
        children(document).reversed().stream().filter(PlanProse::headsNothing).forEach(Node::unlink);
        return MarkdownRenderer.builder().extensions(TABLES).build().render(document);
    }

    private static void dropBlocks(Node node) {
        if (node instanceof FencedCodeBlock) {
            node.unlink();
        }
        children(node).forEach(PlanProse::dropBlocks);
    }

    private static boolean headsNothing(Node block) {
        return block instanceof Heading heading
                && (block.getNext() == null
                        || (block.getNext() instanceof Heading next && next.getLevel() <= heading.getLevel()));
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}

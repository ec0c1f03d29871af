package dev.sagan.web.markup;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.commonmark.node.Block;
import org.commonmark.node.CustomBlock;
import org.commonmark.node.CustomNode;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.parser.SourceLine;
import org.commonmark.parser.beta.InlineContentParser;
import org.commonmark.parser.beta.InlineContentParserFactory;
import org.commonmark.parser.beta.InlineParserState;
import org.commonmark.parser.beta.ParsedInline;
import org.commonmark.parser.beta.Position;
import org.commonmark.parser.beta.Scanner;
import org.commonmark.parser.block.AbstractBlockParser;
import org.commonmark.parser.block.BlockContinue;
import org.commonmark.parser.block.BlockStart;
import org.commonmark.parser.block.ParserState;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.html.HtmlWriter;

/** Takes TeX out of Markdown before its underscores, stars and backslashes are read as markup. */
final class MarkdownMath implements Parser.ParserExtension, HtmlRenderer.HtmlRendererExtension {
    static final class Inline extends CustomNode {
        final Formula formula;

        Inline(Formula formula) {
            this.formula = formula;
        }
    }

    /** The lines between two that hold only {@code $$}. */
    static final class Fenced extends CustomBlock {
        final StringBuilder tex = new StringBuilder();
    }

    @Override
    public void extend(Parser.Builder parser) {
        parser.customInlineContentParserFactory(new InlineParser())
                .customBlockParserFactory((state, matched) -> isFence(state) && state.getIndent() < 4
                        ? BlockStart.of(new FencedParser())
                                .atIndex(state.getLine().getContent().length())
                        : BlockStart.none());
    }

    @Override
    public void extend(HtmlRenderer.Builder renderer) {
        renderer.nodeRendererFactory(context -> new Formulas(context.getWriter()));
    }

    private record Formulas(HtmlWriter html) implements NodeRenderer {
        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(Inline.class, Fenced.class);
        }

        @Override
        public void render(Node node) {
            html.raw(
                    switch (node) {
                        case Inline math -> math.formula.element().outerHtml();
                        case Fenced math ->
                            "<p>"
                                    + new Formula(math.tex.toString().strip(), true)
                                            .element()
                                            .outerHtml() + "</p>";
                        default -> throw new IllegalArgumentException(node.toString());
                    });
        }
    }

    private static boolean isFence(ParserState state) {
        return state.getLine()
                .getContent()
                .toString()
                .substring(state.getIndex())
                .strip()
                .equals("$$");
    }

    private static final class InlineParser implements InlineContentParserFactory, InlineContentParser {
        @Override
        public Set<Character> getTriggerCharacters() {
            return Set.of('$', '\\');
        }

        @Override
        public InlineContentParser create() {
            return this;
        }

        @Override
        public ParsedInline tryParse(InlineParserState state) {
            Scanner scanner = state.scanner();
            Position start = scanner.position();
            StringBuilder ahead = new StringBuilder();
            for (; scanner.hasNext() && ahead.length() < Formula.LONGEST; scanner.next()) {
                ahead.append(scanner.peek());
            }
            Matcher match = Formula.FORM.matcher(ahead);
            // In Markdown \[ is also how a plain bracket is written, so as math it needs a space after it.
            if (!match.lookingAt() || (match.group("bracketed") != null && !Character.isWhitespace(ahead.charAt(2)))) {
                return ParsedInline.none();
            }
            scanner.setPosition(start);
            IntStream.range(0, match.end()).forEach(character -> scanner.next());
            return ParsedInline.of(new Inline(Formula.of(match)), scanner.position());
        }
    }

    private static final class FencedParser extends AbstractBlockParser {
        private final Fenced block = new Fenced();

        @Override
        public Block getBlock() {
            return block;
        }

        /** TeX allows no blank line either, so a fence that is never closed does not swallow the rest. */
        @Override
        public BlockContinue tryContinue(ParserState state) {
            return isFence(state) || state.isBlank()
                    ? BlockContinue.finished()
                    : BlockContinue.atIndex(state.getIndex());
        }

        @Override
        public void addLine(SourceLine line) {
            block.tex.append(line.getContent()).append('\n');
        }
    }
}

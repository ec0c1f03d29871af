package dev.sagan.web.result;

import static java.util.Objects.requireNonNull;

import dev.sagan.results.Figure;
import dev.sagan.results.FigureImage;
import dev.sagan.results.ResultText;
import dev.sagan.web.markup.HtmlBody;
import dev.sagan.web.markup.MarkdownBody;
import dev.sagan.web.page.NumberLinks;
import dev.sagan.writeups.Binding;
import dev.sagan.writeups.Bound;
import dev.sagan.writeups.Marks;
import dev.sagan.writeups.Part;
import dev.sagan.writeups.Syntax;
import gg.jte.Content;
import java.util.List;
import java.util.regex.Matcher;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * A write-up's body as safe HTML, with its numbers, figures and math in place.
 *
 * @param hasOwnDrawings whether it is HTML that holds SVG or an image, which Sagan did not draw
 */
public record ResultBody(Content html, boolean hasOwnDrawings) {
    public static ResultBody of(ResultText text) {
        String marked = text.marked(Part.BODY);
        boolean isHtml = Syntax.of(marked) == Syntax.HTML;
        Element safe = isHtml ? HtmlBody.parse(marked) : MarkdownBody.parse(marked);
        boolean hasOwnDrawings = isHtml
                && (safe.selectFirst("svg") != null || text.figures().stream().anyMatch(figure -> !figure.isChecked()));
        safe.select(".math").forEach(formula -> fillFormula(formula, text));
        Element body =
                Jsoup.parseBodyFragment(BoundHtml.expand(compact(safe), text)).body();
        body.nodeStream(TextNode.class).toList().forEach(node -> placeFigures(node, text));
        NumberLinks.addTo(body);
        if (!isHtml) {
            setBlocks(body);
        }
        String html = compact(body);
        return new ResultBody(output -> output.writeContent(html), hasOwnDrawings);
    }

    /** In TeX a bare per cent sign would start a comment. */
    private static void fillFormula(Element formula, ResultText text) {
        String tex = Marks.ANY
                .matcher(formula.wholeText())
                .replaceAll(mark -> Matcher.quoteReplacement(
                        Marks.plain(mark.group(), text.bindings()).replace("%", "\\%")));
        formula.text(tex).attr("data-tex", tex);
    }

    /** Numbers and samples have been filled in, so the marks that are left are figures. */
    private static void placeFigures(TextNode node, ResultText text) {
        TextNode rest = node;
        for (Matcher mark = Marks.ANY.matcher(rest.getWholeText()); mark.find(); mark.reset(rest.getWholeText())) {
            String after = rest.getWholeText().substring(mark.end());
            TextNode before = rest.text(rest.getWholeText().substring(0, mark.start()));
            rest = new TextNode(after);
            before.after(rest);
            if (Marks.find(mark.group(), text.bindings()).map(Binding::value).orElse(null)
                    instanceof Bound.Figure bound) {
                Element figure = figure(text.figures().get(bound.index()));
                before.after(figure);
                settle(figure, text.figures().get(bound.index()), bound.index());
            }
        }
    }

    private static Element figure(Figure figure) {
        Element element = new Element("figure").addClass("figure");
        FigureImage image = figure.image();
        if (image == null) {
            element.appendChild(new DataNode(requireNonNull(figure.svg())));
        } else {
            element.appendElement("img").attr("src", image.href()).attr("alt", figure.caption());
        }
        return element;
    }

    /** The rest of a paragraph that the figure starts, or the caption of the figure element that it is in, is the writer's caption. */
    private static void settle(Element element, Figure figure, int index) {
        Element parent = requireNonNull(element.parent());
        Element caption = element.appendElement("figcaption");
        List<Node> following = parent.childNodes().subList(element.siblingIndex() + 1, parent.childNodeSize());
        boolean starts = parent.childNodes().subList(0, element.siblingIndex()).stream()
                .allMatch(node -> node instanceof TextNode blank && blank.isBlank());
        if (parent.nameIs("p") && starts) {
            caption.appendChildren(List.copyOf(following));
            parent.replaceWith(element);
        } else if (parent.nameIs("p")) {
            parent.after(element);
        } else if (parent.nameIs("figure")) {
            for (Element own : parent.select("> figcaption")) {
                caption.appendChildren(own.childNodes());
                own.remove();
            }
        }
        if (!caption.hasText()) {
            caption.text(figure.caption());
        } else if (figure.isChecked()) {
            caption.appendElement("small").text(figure.caption());
        }
        if (!figure.isChecked()) {
            caption.prependElement("b")
                    .addClass("unchecked")
                    .attr("title", "Sagan did not draw this image, and cannot tell what is behind it.")
                    .text("Not checked");
        }
        if (index == 0) {
            element.id("figure");
        }
    }

    /** Sets apart the TL;DR, which is a list whose every item starts with a bold lead. */
    private static void setBlocks(Element body) {
        Element prose = null;
        for (Node node : List.copyOf(body.childNodes())) {
            if (node instanceof Element block && (block.nameIs("figure") || isSummary(block))) {
                if (block.nameIs("ul")) {
                    block.wrap("<section class=\"prose tldr\" aria-label=\"TL;DR\"></section>");
                }
                prose = null;
            } else if (!(node instanceof TextNode blank && blank.isBlank())) {
                if (prose == null) {
                    prose = new Element("div").addClass("prose");
                    node.before(prose);
                }
                prose.appendChild(node);
            }
        }
    }

    private static boolean isSummary(Element block) {
        return block.nameIs("ul")
                && block.children().stream().allMatch(item -> {
                    Element first = item.firstElementChild();
                    Element line = first != null && first.nameIs("p") ? first : item;
                    return line.firstChild() instanceof Element lead && lead.nameIs("strong");
                });
    }

    private static String compact(Element body) {
        requireNonNull(body.ownerDocument()).outputSettings().prettyPrint(false);
        return body.html();
    }
}

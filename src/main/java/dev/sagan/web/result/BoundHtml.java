package dev.sagan.web.result;

import static java.util.Objects.requireNonNull;

import dev.sagan.results.ResultText;
import dev.sagan.writeups.Binding;
import dev.sagan.writeups.Bound;
import dev.sagan.writeups.Marks;
import dev.sagan.writeups.Origin;
import dev.sagan.writeups.Part;
import gg.jte.Content;
import java.util.List;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Turns the marks of a write-up into numbers that can be pressed, and into samples. {@code result/sources.jte} has what they open. */
public final class BoundHtml {
    private static final String NO_BUTTONS = "svg, a, summary, button, .math";

    private BoundHtml() {}

    /** For HTML that is safe already. The marks of figures are left. */
    public static String expand(String html, ResultText text) {
        Document document = Jsoup.parseBodyFragment(html);
        document.outputSettings().prettyPrint(false);
        Element body = document.body();
        body.forEach(element -> element.attributes()
                .forEach(attribute -> attribute.setValue(
                        attribute.getKey().matches("alt|title|aria-label")
                                ? Marks.plain(attribute.getValue(), text.bindings())
                                : attribute.getValue())));
        body.nodeStream(TextNode.class).toList().forEach(node -> expand(node, text.bindings()));
        return body.html();
    }

    /** The title, less its confidence, or the claim. */
    public static Content inline(ResultText text, Part part) {
        String marked = part == Part.TITLE ? ResultTitle.of(text.marked(part)).claim() : text.marked(part);
        String html = expand(new TextNode(marked).outerHtml(), text);
        return output -> output.writeContent(html);
    }

    public static String popoverId(int index) {
        return "source-" + index;
    }

    private static void expand(TextNode node, List<Binding> bindings) {
        String text = node.getWholeText();
        Element parent = requireNonNull(node.parentElement());
        boolean plain = parent.closest(NO_BUTTONS) != null;
        int done = 0;
        for (MatchResult mark : Marks.ANY.matcher(text).results().toList()) {
            Binding binding = Marks.find(mark.group(), bindings).orElse(null);
            if (binding != null && !(binding.value() instanceof Bound.Figure)) {
                node.before(new TextNode(text.substring(done, mark.start())));
                (plain
                                ? List.of(new TextNode(Marks.without(binding.text())))
                                : shown(binding, Marks.indexOf(mark.group().charAt(0))))
                        .forEach(node::before);
                done = mark.end();
            }
        }
        node.text(text.substring(done));
    }

    private static List<Node> shown(Binding binding, int index) {
        String text = Marks.without(binding.text());
        // A button does not flow with its line, so what follows a number in brackets stays outside it.
        String number = StringUtils.substringBefore(text, " (");
        return switch (binding.value()) {
            case Bound.Measure measure -> List.of(button(number, index), new TextNode(text.substring(number.length())));
            case Bound.Sample sample -> List.of(sample(sample, button(text, index)));
            default -> List.of(new TextNode(text));
        };
    }

    private static Element button(String text, int index) {
        return new Element("button")
                .attr("type", "button")
                .addClass("bound")
                .attr("popovertarget", popoverId(index))
                .text(text);
    }

    /** Of spans, as it may be inside a paragraph. */
    private static Element sample(Bound.Sample sample, Element label) {
        Origin.File file = sample.origin().files().getFirst();
        Element block = new Element("span").addClass("sample");
        block.appendElement("small")
                .appendChild(label)
                .appendText(" from ")
                .appendElement("a")
                .attr("href", file.rawUrl())
                .text(file.path());
        for (Bound.Sample.Field field : sample.fields()) {
            block.appendElement("b").text(Marks.without(field.name()));
            block.appendElement("samp").text(Marks.without(field.text()));
        }
        return block;
    }
}

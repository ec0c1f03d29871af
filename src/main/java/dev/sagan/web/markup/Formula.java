package dev.sagan.web.markup;

import static java.util.Objects.requireNonNull;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** TeX in a text. static/writeup.js typesets it; until then, and if it is wrong, the TeX itself shows. */
record Formula(String tex, boolean display) {
    static final int LONGEST = 1500;

    /** A lone dollar opens math only before a non-space, and closes it only after one and before no word, so "$5 and $10" is money. */
    static final Pattern FORM = Pattern.compile(
            "(?<!\\\\)(?:\\$\\$(?<display>[^$]{1,%1$d})\\$\\$|\\\\\\[(?<bracketed>.{1,%1$d}?)\\\\]|\\\\\\((?<inline>.{1,%1$d}?)\\\\\\)"
                            .formatted(LONGEST)
                    + "|\\$(?<short>(?![\\s$])(?:[^$\\\\`]++|\\\\.){1,200}+)(?<![\\s(])\\$(?![\\p{L}\\d]))",
            Pattern.DOTALL);

    static Formula of(MatchResult match) {
        return Stream.of("display", "bracketed", "inline", "short")
                .filter(group -> match.group(group) != null)
                .map(group ->
                        new Formula(match.group(group).strip(), group.equals("display") || group.equals("bracketed")))
                .findFirst()
                .orElseThrow();
    }

    /** Marks the formulas in the text of an HTML body. */
    static void markIn(Element body) {
        for (TextNode node : body.nodeStream(TextNode.class).toList()) {
            if (requireNonNull(node.parentElement()).closest("code, pre, samp, kbd, svg") == null) {
                String text = node.getWholeText();
                int done = 0;
                for (MatchResult match : FORM.matcher(text).results().toList()) {
                    node.before(new TextNode(text.substring(done, match.start())))
                            .before(of(match).element());
                    done = match.end();
                }
                node.text(text.substring(done));
            }
        }
    }

    Element element() {
        return new Element("span")
                .attr("class", display ? "math display" : "math")
                .text(tex);
    }
}

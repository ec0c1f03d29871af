package dev.sagan.web.page;

import static java.util.Objects.requireNonNull;

import dev.sagan.knowledge.NumberMentions;
import java.util.regex.MatchResult;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Makes each "#123" a link. It adds nothing of the experiment, so it tells a reader no more than the text did. */
public final class NumberLinks {

    private NumberLinks() {}

    public static void addTo(Element body) {
        body.nodeStream(TextNode.class)
                .filter(node -> requireNonNull(node.parentElement()).closest(NumberMentions.LITERAL) == null)
                .toList()
                .forEach(NumberLinks::split);
    }

    private static void split(TextNode node) {
        String text = node.getWholeText();
        int done = 0;
        for (MatchResult mention :
                NumberMentions.PATTERN.matcher(text).results().toList()) {
            node.before(new TextNode(text.substring(done, mention.start())));
            node.before(new Element("a").attr("href", "/e/" + mention.group(1)).text(mention.group()));
            done = mention.end();
        }
        node.text(text.substring(done));
    }
}

package dev.sagan.writeups;

import dev.sagan.plans.Plans;
import dev.sagan.plans.Prediction;
import dev.sagan.plans.PredictionsCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Entities;

/** The estimates that a body declares for itself, in {@code predictions} blocks as a plan would. */
public record Explorations(List<Prediction> predictions, List<Remark> faults) {
    private static final Pattern HTML_BLOCK =
            Pattern.compile("(?is)<pre class=[\"']?predictions[\"']?>((?:(?!<pre).)*?)</pre>");
    private static final Pattern FENCE = Pattern.compile("(?im)^[\\h>]*(`{3,}|~{3,})\\h*predictions\\h*$");

    public static Explorations in(String body, List<Prediction> sealed) {
        Matcher first = (Syntax.of(body) == Syntax.HTML ? HTML_BLOCK : FENCE).matcher(body);
        if (!first.find()) {
            return new Explorations(List.of(), List.of());
        }
        int line = Lines.at(body, first.start());
        PredictionsCheck check = Plans.predictions(Syntax.of(body) == Syntax.HTML ? asFences(body) : body);
        List<Remark> faults = new ArrayList<>();
        check.errors()
                .forEach(error -> faults.add(
                        Remark.of(Rule.PLACEHOLDER, Part.BODY, Math.max(line, error.line()), error.message())));
        for (Prediction prediction : check.predictions()) {
            if (sealed.stream().anyMatch(other -> other.id().equalsIgnoreCase(prediction.id()))) {
                faults.add(Remark.of(
                        Rule.PLACEHOLDER,
                        Part.BODY,
                        line,
                        prediction.id() + " is a sealed prediction. Give the exploratory one another id, such as E1."));
            }
        }
        return new Explorations(faults.isEmpty() ? check.predictions() : List.of(), List.copyOf(faults));
    }

    /** The blocks alone, each starting on the line where it does in the body. */
    private static String asFences(String html) {
        StringBuilder markdown = new StringBuilder();
        for (MatchResult block : HTML_BLOCK.matcher(html).results().toList()) {
            String yaml = Entities.unescape(block.group(1))
                    .replaceFirst("^\\h*\\R", "")
                    .stripTrailing()
                    .stripIndent();
            markdown.append("\n"
                    .repeat(Math.max(
                            0, Lines.at(html, block.start()) - Lines.at(markdown.toString(), markdown.length()))));
            markdown.append("```predictions\n").append(yaml).append("\n```\n");
        }
        return markdown.toString();
    }
}

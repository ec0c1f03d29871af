package dev.sagan.writeups;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The title, the body and the stored level must agree, and the data must be able to bear that level. */
final class ConfidenceChecks {
    static final Pattern SUFFIX = Pattern.compile("(?i)\\s*\\((LOW|MODERATE|HIGH)\\s+confidence\\)[.\\s]*$");
    private static final Pattern IN_TITLE = Pattern.compile("(?i)\\((LOW|MODERATE|HIGH)\\s+confidence\\)");
    private static final Pattern LINE = Pattern.compile("(?im)^\\h*Confidence:\\s*(LOW|MODERATE|HIGH)\\b(?s:(.*))");

    private record Statement(Part part, int line, Confidence level) {
        Remark remark(Rule rule, String message) {
            return Remark.of(rule, part, line, message);
        }
    }

    private ConfidenceChecks() {}

    static List<Remark> of(Passage title, Body body, @Nullable Confidence stored, List<Finding> primary) {
        List<Remark> remarks = new ArrayList<>();
        List<Statement> statements = new ArrayList<>();
        IN_TITLE.matcher(title.text())
                .results()
                .forEach(found -> statements.add(new Statement(Part.TITLE, 1, level(found.group(1)))));
        if (!SUFFIX.matcher(title.text()).find()) {
            remarks.add(title.remark(
                    Rule.TITLE, "End the title in (LOW confidence), (MODERATE confidence) or (HIGH confidence)."));
        }
        for (Passage passage : body.passages()) {
            Matcher line = LINE.matcher(passage.text());
            if (!passage.isCode() && line.find()) {
                statements.add(new Statement(Part.BODY, passage.lineAt(line.start(1)), level(line.group(1))));
                if (!line.group(2).matches("(?s).*[\\p{L}\\p{Co}].*")) {
                    remarks.add(statements
                            .getLast()
                            .remark(Rule.CONFIDENCE_LINE, "Give the reason for this confidence in one sentence."));
                }
            }
        }
        if (statements.stream().noneMatch(statement -> statement.part() == Part.BODY)) {
            remarks.add(Remark.of(
                    Rule.CONFIDENCE_LINE,
                    Part.BODY,
                    body.lastLine(),
                    "Add a line that starts with \"Confidence:\", the level, and its reason."));
        }
        if (stored != null) {
            statements.addFirst(new Statement(Part.TITLE, 1, stored));
        }
        statements.stream()
                .filter(statement -> statement.level() != statements.getFirst().level())
                .forEach(statement -> remarks.add(statement.remark(
                        Rule.CONFIDENCE_MISMATCH,
                        "This says %s confidence, but the result's is %s. Make them agree."
                                .formatted(
                                        statement.level(), statements.getFirst().level()))));
        statements.stream()
                .filter(statement -> statement.level() == Confidence.HIGH)
                .findFirst()
                .flatMap(high -> undecided(primary).map(why -> high.remark(Rule.OVERCONFIDENCE, why)))
                .ifPresent(remarks::add);
        return remarks;
    }

    private static Optional<String> undecided(List<Finding> primary) {
        return primary.stream()
                .filter(finding ->
                        finding.verdict() == Verdict.INCONCLUSIVE || finding.verdict() == Verdict.UNINTERPRETABLE)
                .findFirst()
                .map(finding -> "Confidence cannot be HIGH: the primary prediction, %s, is %s%s. Lower it."
                        .formatted(
                                finding.id(),
                                finding.verdict().label(),
                                primary.size() > 1 ? " in at least one group" : ""));
    }

    private static Confidence level(String written) {
        return Confidence.valueOf(written.toUpperCase(Locale.ROOT));
    }
}

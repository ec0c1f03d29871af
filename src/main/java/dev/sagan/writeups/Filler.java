package dev.sagan.writeups;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Refusal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.nodes.Entities;

/** Replaces the placeholders of one write-up, part by part. */
final class Filler {
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\\\)\\{\\{(?!\\{)([^{}\\r\\n]{0,500})}}");
    private static final Pattern CODE = Pattern.compile(
            "(?is)(?<![\\\\`])(`++).*?\\1|~~~.*?~~~|<(pre|code|style)\\b(?:(?!<\\2).)*?</\\2>|" + Syntax.COMMENT);
    private static final Pattern TEX_GROUP_START = Pattern.compile("([_^}]|\\\\\\p{Alpha}+\\{?)$");

    private final Resolver resolver;
    private final List<Binding> bindings = new ArrayList<>();
    private final List<Remark> faults = new ArrayList<>();

    Filler(Resolver resolver) {
        this.resolver = resolver;
    }

    List<Binding> bindings() {
        return List.copyOf(bindings);
    }

    List<Remark> faults() {
        return List.copyOf(faults);
    }

    String fill(Part part, String source) {
        Syntax syntax = part == Part.BODY ? Syntax.of(source) : Syntax.PLAIN;
        BitSet code = new BitSet();
        CODE.matcher(source).results().forEach(found -> code.set(found.start(), found.end()));
        StringBuilder filled = new StringBuilder();
        int done = 0;
        for (MatchResult found : PLACEHOLDER.matcher(source).results().toList()) {
            int line = Lines.at(source, found.start());
            if (bindings.size() == Marks.MOST) {
                faults.add(Remark.of(
                        Rule.PLACEHOLDER, part, line, "A write-up holds at most " + Marks.MOST + " placeholders."));
                break;
            }
            String before = source.substring(source.lastIndexOf('\n', found.start()) + 1, found.start());
            Resolver.Resolved resolved;
            String shown;
            try {
                Placeholder placeholder = PlaceholderParser.parse(
                        syntax == Syntax.HTML ? Entities.unescape(found.group(1)) : found.group(1));
                requirePlace(
                        placeholder,
                        syntax,
                        before,
                        source.substring(found.end()).lines().findFirst().orElse(""));
                resolved = resolver.resolve(placeholder);
                shown = show(resolved, syntax, before);
            } catch (Refusal refusal) {
                // Templates and TeX have double braces of their own.
                if (!resolver.isStrict()
                        || code.get(found.start())
                        || (TEX_GROUP_START.matcher(before).find()
                                && !found.group(1).matches(".*[.:].*"))) {
                    continue;
                }
                faults.add(Remark.of(Rule.PLACEHOLDER, part, line, found.group() + ": " + refusal.getMessage()));
                resolved = Resolver.Resolved.words(found.group());
                shown = found.group();
            }
            int start = filled.append(source, done, found.start()).length();
            bindings.add(new Binding(
                    part,
                    line,
                    start,
                    filled.append(shown).length(),
                    found.group(),
                    resolved.text(),
                    resolved.value()));
            done = found.end();
        }
        filled.append(source, done, source.length());
        if (filled.toString().isBlank() || filled.length() > part.longest()) {
            faults.add(Remark.of(
                    Rule.LENGTH,
                    part,
                    1,
                    "A result's %s needs 1 to %s characters, once it is filled in. This has %s."
                            .formatted(
                                    part.code(),
                                    part.longest(),
                                    filled.toString().strip().length())));
        }
        return filled.toString();
    }

    private static void requirePlace(Placeholder placeholder, Syntax syntax, String before, String after) {
        boolean sample = placeholder instanceof Placeholder.Sample;
        if (syntax == Syntax.PLAIN && (sample || placeholder instanceof Placeholder.Figure)) {
            throw Refusal.invalid("A sample or a figure belongs in the body.");
        }
        if (syntax == Syntax.MARKDOWN && sample && !(before.isBlank() && after.isBlank())) {
            throw Refusal.invalid("A sample needs a line of its own.");
        }
    }

    private static String show(Resolver.Resolved resolved, Syntax syntax, String indent) {
        String text = syntax.literal(resolved.text());
        return switch (resolved.value()) {
            case Bound.Figure figure ->
                (syntax == Syntax.HTML ? "<img alt=\"%s\" src=\"%s\">" : "![%s](%s)").formatted(text, figure.url());
            case Bound.Sample sample -> show(sample, text, syntax, indent);
            default -> text;
        };
    }

    private static String show(Bound.Sample sample, String label, Syntax syntax, String indent) {
        Origin.File file = sample.origin().files().getFirst();
        String row = sample.fields().stream()
                .map(field -> field.name() + ": " + field.text())
                .collect(joining("\n"));
        if (syntax == Syntax.HTML) {
            return "<p>%s from <a href=\"%s\">%s</a></p><pre>%s</pre>"
                    .formatted(label, file.rawUrl(), syntax.literal(file.path()), Entities.escape(row));
        }
        int longestRun = Pattern.compile("`+")
                .matcher(row)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longestRun + 1));
        return "%s from [%s](%s)\n%stext\n%s\n%4$s"
                .formatted(label, syntax.literal(file.path()), file.rawUrl(), fence, row)
                .replace("\n", "\n" + indent);
    }
}

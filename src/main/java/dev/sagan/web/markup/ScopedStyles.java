package dev.sagan.web.markup;

import static java.util.stream.Collectors.joining;

import com.helger.css.decl.CSSDeclaration;
import com.helger.css.decl.CSSDeclarationList;
import com.helger.css.decl.CSSMediaRule;
import com.helger.css.decl.CSSStyleRule;
import com.helger.css.decl.CascadingStyleSheet;
import com.helger.css.decl.ICSSTopLevelRule;
import com.helger.css.handler.DoNothingCSSParseExceptionCallback;
import com.helger.css.reader.CSSReader;
import com.helger.css.reader.CSSReaderDeclarationList;
import com.helger.css.reader.CSSReaderSettings;
import com.helger.css.reader.errorhandler.DoNothingCSSInterpretErrorHandler;
import com.helger.css.reader.errorhandler.DoNothingCSSParseErrorHandler;
import com.helger.css.writer.CSSWriterSettings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Gathers a write-up's CSS into one sheet that reaches only inside one element, and loads nothing. It keeps style and media rules,
 * and of those only what is written so plainly that a browser cannot read it otherwise than the parser did.
 */
final class ScopedStyles {
    private static final String QUOTED =
            "\"[\\p{L}\\d\\p{So}\\p{Sm}\\p{Pd}•· .:_/&&[^<]]*+\"|'[\\p{L}\\d\\p{So}\\p{Sm}\\p{Pd}•· .:_/&&[^<]]*+'";
    private static final Pattern VALUE = Pattern.compile("(?:[\\w\\s#%.,()+*-]|/(?!\\*)|" + QUOTED + ")++");
    private static final Pattern SELECTOR =
            Pattern.compile("(?:[\\w\\s#.,:()>+~*-]|\\[[\\w-]++(?:[~|^$*]?=(?:[\\w-]++|" + QUOTED + "))?])++");
    private static final Pattern MEDIA = Pattern.compile("(?!.*color-scheme)[\\w :.,()-]+");
    private static final Pattern CALL = Pattern.compile("([\\w-]*)\\(");
    private static final Pattern HARMLESS_CALL = Pattern.compile(
            "(?i)|rgba?|hsla?|oklch|color-mix|calc|min|max|clamp|var|repeat|minmax|fit-content"
                    + "|(repeating-)?(linear|radial|conic)-gradient|(translate|scale|skew)[XY]?|rotate|matrix|cubic-bezier");
    private static final Pattern OWN_REFERENCE = Pattern.compile("url\\(\\s*['\"]?#([\\w-]+)['\"]?\\s*\\)");
    private static final Pattern NAME = Pattern.compile("([.#])(?=-?[A-Za-z_])");
    private static final Pattern ROOT = Pattern.compile("^(?:(?::root|html|body)(?![\\w-])(?:[\\s>]+(?=body))?)+");
    private static final int DEEPEST = 12;

    private final String scope;
    private final StringBuilder css = new StringBuilder();

    /** The scope is the class of the element, and starts each class and id inside it. */
    ScopedStyles(String scope) {
        this.scope = scope;
    }

    String css() {
        return css.toString();
    }

    /** The writer's names get a prefix, so that they cannot be taken for the page's. */
    String rename(String name) {
        return scope + "-" + name;
    }

    void addSheet(String text) {
        CascadingStyleSheet sheet = isShallow(text) ? CSSReader.readFromStringReader(text, lenient()) : null;
        if (sheet != null) {
            addRules(sheet.getAllRules());
        }
    }

    /** Pages forbid the style attribute, so it becomes a rule that outranks the sheet's as the attribute would. */
    void addAttribute(String className, String text) {
        CSSDeclarationList declarations =
                isShallow(text) ? CSSReaderDeclarationList.readFromString(text, lenient()) : null;
        if (declarations != null) {
            addRule(".%s .%s:not(#a#b#c)".formatted(scope, className), declarations.getAllDeclarations());
        }
    }

    /** Empty if it could load something. Also for the attributes of SVG, which are read as CSS. */
    Optional<String> safeValue(String value) {
        String unlinked = OWN_REFERENCE.matcher(value).replaceAll("x");
        boolean safe = VALUE.matcher(unlinked).matches()
                && isClosed(unlinked)
                && CALL.matcher(unlinked)
                        .results()
                        .allMatch(call -> HARMLESS_CALL.matcher(call.group(1)).matches());
        return safe
                ? Optional.of(OWN_REFERENCE.matcher(value).replaceAll(link -> "url(#" + rename(link.group(1)) + ")"))
                : Optional.empty();
    }

    private void addRules(List<ICSSTopLevelRule> rules) {
        for (ICSSTopLevelRule rule : rules) {
            if (rule instanceof CSSStyleRule style) {
                addRule(
                        style.getAllSelectors().stream()
                                .flatMap(selector ->
                                        scoped(selector.getAsCSSString(new CSSWriterSettings(), 0)).stream())
                                .collect(joining(",")),
                        style.getAllDeclarations());
            } else if (rule instanceof CSSMediaRule media) {
                String query = media.getAllMediaQueries().stream()
                        .map(one -> one.getAsCSSString(new CSSWriterSettings(), 0))
                        .collect(joining(","));
                if (MEDIA.matcher(query).matches() && isClosed(query)) {
                    css.append("@media ").append(query).append('{');
                    addRules(media.getAllRules());
                    css.append('}');
                }
            }
        }
    }

    private void addRule(String selectors, List<CSSDeclaration> declarations) {
        if (!selectors.isEmpty()) {
            css.append(declarations.stream()
                    .flatMap(declaration -> safe(declaration).stream())
                    .collect(joining(";", selectors + "{", "}")));
        }
    }

    private Optional<String> safe(CSSDeclaration declaration) {
        String property = declaration.getProperty();
        String written = declaration.getExpressionAsCSSString();
        // Generated digits would be numbers that no check has seen.
        boolean writesNumbers = property.equals("content") && written.matches("(?s).*(\\d|var\\().*");
        return safeValue(written)
                .filter(value -> property.matches("[\\w-]+") && !writesNumbers)
                .map(value -> property + ":" + value + (declaration.isImportant() ? "!important" : ""));
    }

    private Optional<String> scoped(String selector) {
        if (!SELECTOR.matcher(selector).matches() || !isClosed(selector)) {
            return Optional.empty();
        }
        String renamed = NAME.matcher(selector).replaceAll("$1" + rename(""));
        Matcher root = ROOT.matcher(renamed);
        return Optional.of("." + scope + (root.lookingAt() ? renamed.substring(root.end()) : " " + renamed));
    }

    private static boolean isClosed(String text) {
        return StringUtils.countMatches(text, '(') == StringUtils.countMatches(text, ')');
    }

    /** The parser recurses, so it is not given what nests without end. */
    private static boolean isShallow(String text) {
        int depth = 0;
        for (int i = 0; i < text.length() && depth <= DEEPEST; i++) {
            char next = text.charAt(i);
            depth = Math.max(0, depth + ("{(".indexOf(next) >= 0 ? 1 : "})".indexOf(next) >= 0 ? -1 : 0));
        }
        return depth <= DEEPEST;
    }

    private static CSSReaderSettings lenient() {
        return new CSSReaderSettings()
                .setBrowserCompliantMode(true)
                .setCustomErrorHandler(new DoNothingCSSParseErrorHandler())
                .setCustomExceptionHandler(new DoNothingCSSParseExceptionCallback())
                .setInterpretErrorHandler(new DoNothingCSSInterpretErrorHandler());
    }
}

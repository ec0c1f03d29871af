package dev.sagan.references;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;

/** An http or https address with no password in it: the only kind that is stored, linked to or fetched. */
public record WebAddress(URI uri) implements Identifier {
    private static final int LONGEST = 2000;
    private static final Pattern UNSAFE = Pattern.compile("[^\\x21-\\x7e]|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");
    private static final Pattern TRACKING = Pattern.compile("(utm_\\w+|fbclid|gclid|mc_cid|mc_eid|ref_src)(=.*)?|");

    public static Optional<WebAddress> parse(String text) {
        String escaped = UNSAFE.matcher(Words.line(text))
                .replaceAll(unsafe -> URLEncoder.encode(unsafe.group(), UTF_8).replace("+", "%20"));
        try {
            URI uri = new URI(escaped);
            boolean web = "https".equalsIgnoreCase(uri.getScheme()) || "http".equalsIgnoreCase(uri.getScheme());
            return web
                            && uri.getHost() != null
                            && uri.getUserInfo() == null
                            && uri.getPort() <= 65_535
                            && escaped.length() <= LONGEST
                    ? Optional.of(new WebAddress(uri))
                    : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** A link on the page at this address. */
    public Optional<WebAddress> resolve(String link) {
        return link.isBlank()
                ? Optional.empty()
                : parse(new Document(url())
                        .appendElement("a")
                        .attr("href", link.strip())
                        .absUrl("href"));
    }

    public String origin() {
        return (uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT);
    }

    public String host() {
        return uri.getHost().toLowerCase(Locale.ROOT);
    }

    /** The scheme, "www.", a last slash, the fragment, trackers and the order of parameters make no difference. */
    @Override
    public String key() {
        String query = Stream.of(requireNonNullElse(uri.getRawQuery(), "").split("&"))
                .filter(parameter -> !TRACKING.matcher(parameter).matches())
                .sorted()
                .collect(joining("&"));
        String place = host().replaceFirst("^www\\.", "")
                + (Set.of(-1, 80, 443).contains(uri.getPort()) ? "" : ":" + uri.getPort())
                + uri.getRawPath().replaceFirst("/$", "");
        // On a site that routes by the fragment, the fragment is the page.
        String route = requireNonNullElse(uri.getRawFragment(), "").matches("[/!].+") ? "#" + uri.getRawFragment() : "";
        return "url:" + place.replaceFirst("^openreview\\.net/pdf$", "openreview.net/forum")
                + (query.isEmpty() ? "" : "?" + query) + route;
    }

    @Override
    public String url() {
        return uri.toString();
    }

    @Override
    public String label() {
        return url();
    }
}

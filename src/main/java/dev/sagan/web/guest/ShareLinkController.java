package dev.sagan.web.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.access.Allow;
import dev.sagan.access.ShareLink;
import dev.sagan.access.ShareLinks;
import dev.sagan.results.CleanResult;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.GuestViews;
import dev.sagan.sharing.PublishedArtifact;
import dev.sagan.sharing.PublishedArtifacts;
import dev.sagan.sharing.Sharing;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

/** What can be read with no account. */
@Controller
class ShareLinkController {
    // An origin of its own, no script, no form, and nothing fetched from anywhere.
    private static final String SANDBOX =
            "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; style-src 'unsafe-inline'; "
                    + "img-src data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Sharing sharing;
    private final ShareLinks links;
    private final GuestViews views;
    private final ResultArticles articles;
    private final PublishedArtifacts published;

    ShareLinkController(
            Sharing sharing,
            ShareLinks links,
            GuestViews views,
            ResultArticles articles,
            PublishedArtifacts published) {
        this.sharing = sharing;
        this.links = links;
        this.views = views;
        this.articles = articles;
        this.published = published;
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/r/{token}")
    ModelAndView result(@PathVariable String token) {
        CleanResult result = sharing.openResult(token);
        GuestView view = views.of(new Entity(EntityKind.CLEAN_RESULT, result.id()));
        return show(RecordPage.alone(view, articles.render(result, "/r/" + token)));
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/r/{token}/figures/{sha256}")
    ResponseEntity<byte[]> figure(@PathVariable String token, @PathVariable String sha256) {
        return articles.figure(sharing.openResult(token), sha256);
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/p/{token}")
    ModelAndView project(@PathVariable String token) {
        return show(RecordPage.alone(
                views.of(new Entity(EntityKind.PROJECT, links.open(ShareLink.Kind.PROJECT, token))), null));
    }

    @Allow(Allow.Who.ANYONE)
    @GetMapping("/d/{token}")
    ModelAndView digest(@PathVariable String token) {
        Entity digest = new Entity(EntityKind.WEEKLY_DIGEST, links.open(ShareLink.Kind.DIGEST, token));
        return show(RecordPage.alone(views.of(digest), null));
    }

    /** Null once the reply has been written. */
    @Allow(Allow.Who.ANYONE)
    @GetMapping("/artifact/{slug}")
    @Nullable
    ModelAndView artifact(@PathVariable String slug, HttpServletResponse response) throws IOException {
        PublishedArtifact artifact = published.open(slug);
        if (!artifact.isHtml()) {
            return new ModelAndView("guest/artifact", Map.of("artifact", artifact));
        }
        response.setHeader("Content-Security-Policy", SANDBOX);
        response.setContentType("text/html;charset=UTF-8");
        response.getOutputStream().write(artifact.bodyMd().getBytes(UTF_8));
        return null;
    }

    private static ModelAndView show(RecordPage page) {
        return new ModelAndView("guest/link", Map.of("page", page));
    }
}

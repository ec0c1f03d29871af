package dev.sagan.web.guest;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.experiments.Experiments;
import dev.sagan.journal.Digest;
import dev.sagan.knowledge.Belief;
import dev.sagan.narratives.Narrative;
import dev.sagan.platform.Coded;
import dev.sagan.projects.Project;
import dev.sagan.results.CleanResults;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.GuestViews;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todos;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.web.page.GuestPages;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import gg.jte.Content;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** What a guest reads. */
@Controller
@RequestMapping("/shared")
class SharedController {
    private final GuestPages pages;
    private final Permissions permissions;
    private final GuestViews views;
    private final CleanResults results;
    private final ResultArticles articles;
    private final Experiments experiments;
    private final Todos todos;
    private final Discussions discussions;

    SharedController(
            GuestPages pages,
            Permissions permissions,
            GuestViews views,
            CleanResults results,
            ResultArticles articles,
            Experiments experiments,
            Todos todos,
            Discussions discussions) {
        this.discussions = discussions;
        this.pages = pages;
        this.permissions = permissions;
        this.views = views;
        this.results = results;
        this.articles = articles;
        this.experiments = experiments;
        this.todos = todos;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page, @AuthenticationPrincipal Caller caller) {
        return pages.show(
                "guest/shared",
                new SharedPage(
                        Paged.read("/shared", page, (limit, offset) -> views.sharedWith(caller, limit, offset))));
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/{kind}/{id}")
    ModelAndView show(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam(defaultValue = "false") boolean preview,
            @RequestParam(defaultValue = "1") int page,
            @AuthenticationPrincipal Caller caller) {
        Entity entity = new Entity(Coded.parse(EntityKind.class, kind), id);
        permissions.requireRead(caller, entity);
        Optional<String> own = caller.isOwner() && !preview ? ownersPage(entity) : Optional.empty();
        if (own.isPresent()) {
            return Pages.redirect(own.get());
        }
        GuestView view = views.of(entity);
        Content result =
                entity.kind() == EntityKind.CLEAN_RESULT ? articles.render(results.get(id), view.href()) : null;
        Paged<GuestView> within = Paged.read(
                view.href(),
                page,
                (limit, offset) -> views.of(permissions.readableWithin(caller, entity, limit, offset)));
        return pages.show("guest/record", new RecordPage(view, result, within))
                .addObject("discussion", discussions.read(entity, view.href()));
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/clean_result/{id}/figures/{sha256}")
    ResponseEntity<byte[]> figure(
            @PathVariable UUID id, @PathVariable String sha256, @AuthenticationPrincipal Caller caller) {
        permissions.requireRead(caller, new Entity(EntityKind.CLEAN_RESULT, id));
        return articles.figure(results.get(id), sha256);
    }

    private Optional<String> ownersPage(Entity entity) {
        return switch (entity.kind()) {
            case EXPERIMENT -> Optional.of(experiments.get(entity.id()).href());
            case CLEAN_RESULT -> Optional.of(results.get(entity.id()).href());
            case PROJECT -> Optional.of(Project.hrefOf(entity.id()));
            case PROJECT_NARRATIVE -> Optional.of(Narrative.hrefOf(entity.id()));
            case BELIEF -> Optional.of(Belief.hrefOf(entity.id()));
            case TODO -> Optional.of(todos.get(entity.id()).href());
            case WEEKLY_DIGEST -> Optional.of(Digest.hrefOf(entity.id()));
            default -> Optional.empty();
        };
    }
}

package dev.sagan.web.knowledge;

import dev.sagan.access.Caller;
import dev.sagan.inbox.Label;
import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.Links;
import dev.sagan.knowledge.RecordNames;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.search.Filter;
import dev.sagan.search.Reader;
import dev.sagan.search.Search;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/links/{kind}/{id}")
class LinkController {

    private static final String TEMPLATE = "knowledge/link";
    private static final int MOST_MATCHES = 8;

    private final Pages pages;
    private final Links links;
    private final RecordNames names;
    private final Labels labels;
    private final Search search;

    LinkController(Pages pages, Links links, RecordNames names, Labels labels, Search search) {
        this.pages = pages;
        this.links = links;
        this.names = names;
        this.labels = labels;
        this.search = search;
    }

    @GetMapping("/new")
    ModelAndView form(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam(defaultValue = "supports") String relation) {
        return pages.show(
                TEMPLATE, new NewLinkPage(label(kind, id), new NewLinkPage.Form(relation, "", "", null), List.of()));
    }

    @PostMapping("/new")
    ModelAndView add(
            @PathVariable String kind,
            @PathVariable UUID id,
            NewLinkPage.Form form,
            @AuthenticationPrincipal Caller caller) {
        Label record = label(kind, id);
        try {
            Entity other = names.find(
                            form.picked() == null ? form.other() : form.picked().toString())
                    .orElse(null);
            if (other == null) {
                return pages.show(TEMPLATE, new NewLinkPage(record, form, matches(form.other(), record)));
            }
            links.add(
                    form.isBackward() ? other : record.entity(),
                    form.type(),
                    form.isBackward() ? record.entity() : other,
                    form.note(),
                    Actor.user(caller.userId()));
            return Pages.redirect(record.href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new NewLinkPage(record, form, List.of()), refusal);
        }
    }

    @PostMapping("/remove")
    ModelAndView remove(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam UUID link,
            @AuthenticationPrincipal Caller caller) {
        Label record = label(kind, id);
        links.remove(link, Actor.user(caller.userId()));
        return Pages.redirect(record.href());
    }

    private List<Label> matches(String words, Label record) {
        List<Label> found = search.find(words, Filter.NONE, Reader.OWNER, MOST_MATCHES, 0).hits().stream()
                .flatMap(hit -> hit.found().entity().stream())
                .filter(entity -> !entity.equals(record.entity()))
                .flatMap(entity -> labels.find(entity).stream())
                .toList();
        if (found.isEmpty()) {
            throw Refusal.invalid("No record has those words. Try others, or give " + RecordNames.EXAMPLES + ".");
        }
        return found;
    }

    private Label label(String kind, UUID id) {
        return labels.of(new Entity(Coded.parse(EntityKind.class, kind), id));
    }
}

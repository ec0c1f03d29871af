package dev.sagan.web.knowledge;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.knowledge.Neighbourhood;
import dev.sagan.knowledge.Ties;
import dev.sagan.platform.Coded;
import dev.sagan.sharing.ReadersLabels;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.GuestPages;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class GraphController {

    private final Pages pages;
    private final GuestPages guestPages;
    private final Ties ties;
    private final ReadersLabels labels;

    GraphController(Pages pages, GuestPages guestPages, Ties ties, ReadersLabels labels) {
        this.pages = pages;
        this.guestPages = guestPages;
        this.ties = ties;
        this.labels = labels;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/graph/{kind}/{id}")
    ModelAndView show(
            @PathVariable String kind,
            @PathVariable UUID id,
            @RequestParam(defaultValue = "2") int depth,
            @AuthenticationPrincipal Caller caller) {
        Entity centre = new Entity(Coded.parse(EntityKind.class, kind), id);
        Neighbourhood around = Neighbourhood.of(centre, depth, record -> ties.of(record, caller));
        var page = new GraphPage(GraphNode.of(around, labels.of(caller)), depth);
        return caller.isOwner() ? pages.show("knowledge/graph", page) : guestPages.show("knowledge/guestGraph", page);
    }
}

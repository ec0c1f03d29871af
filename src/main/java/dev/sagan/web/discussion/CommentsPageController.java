package dev.sagan.web.discussion;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.access.LocalPath;
import dev.sagan.conversations.ReadersTexts;
import dev.sagan.discussion.Topic;
import dev.sagan.discussion.Topics;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.sharing.GuestView;
import dev.sagan.sharing.GuestViews;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.GuestPages;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Shows any record's discussion, and takes its forms from whichever page includes it. */
@Controller
@RequestMapping("/comments/{kind}/{id}")
class CommentsPageController {
    private final Pages pages;
    private final GuestPages guestPages;
    private final Discussions discussions;
    private final DiscussionForms forms;
    private final Topics topics;
    private final ReadersTexts texts;

    CommentsPageController(
            Pages pages,
            GuestPages guestPages,
            Discussions discussions,
            DiscussionForms forms,
            Topics topics,
            ReadersTexts texts) {
        this.pages = pages;
        this.guestPages = guestPages;
        this.discussions = discussions;
        this.forms = forms;
        this.topics = topics;
        this.texts = texts;
    }

    @GetMapping
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView show(@PathVariable String kind, @PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        CommentsPage page = read(caller, entity(kind, id), "");
        return caller.isOwner() ? pages.show("discussion/page", page) : guestPages.show("discussion/guestPage", page);
    }

    @PostMapping
    @Allow(Allow.Who.SIGNED_IN)
    ModelAndView discuss(
            @PathVariable String kind,
            @PathVariable UUID id,
            DiscussionForm form,
            @RequestParam(defaultValue = "") String back,
            @AuthenticationPrincipal Caller caller) {
        Entity record = entity(kind, id);
        try {
            forms.carryOut(record, form, caller);
            return Pages.redirect(pageHref(record, back) + form.anchor());
        } catch (Refusal refusal) {
            CommentsPage page = read(caller, record, back);
            return (caller.isOwner()
                            ? pages.refuse("discussion/page", page, refusal)
                            : guestPages.refuse("discussion/guestPage", page, refusal))
                    .addObject("typed", form);
        }
    }

    private CommentsPage read(Caller caller, Entity record, String back) {
        Discussion discussion = discussions.read(record, pageHref(record, back));
        String guestsHref = GuestViews.KINDS.contains(record.kind()) ? GuestView.hrefOf(record) : null;
        return new CommentsPage(
                texts.titleFor(caller, record),
                caller.isOwner() ? topics.of(record).href() : guestsHref,
                discussion);
    }

    private static String pageHref(Entity record, String back) {
        return LocalPath.isLocal(back) ? back : Topic.commentsHref(record);
    }

    private static Entity entity(String kind, UUID id) {
        return new Entity(
                Coded.find(EntityKind.class, kind)
                        .orElseThrow(() -> Refusal.notFound("There is no such kind of record.")),
                id);
    }
}

package dev.sagan.web.library;

import dev.sagan.access.Caller;
import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.LitItem.Shelf;
import dev.sagan.literature.Shelves;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.web.page.Pages;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class PaperController {
    private static final String FORM = "library/edit";

    enum Move {
        KEEP,
        DISMISS,
        QUEUE,
        UNQUEUE,
        UP
    }

    private final Pages pages;
    private final Library library;
    private final Shelves shelves;
    private final Discussions discussions;

    PaperController(Pages pages, Library library, Shelves shelves, Discussions discussions) {
        this.pages = pages;
        this.library = library;
        this.shelves = shelves;
        this.discussions = discussions;
    }

    @GetMapping({"/library/{id}", "/e/lit_item/{id}"})
    ModelAndView show(@PathVariable UUID id) {
        LitItem item = library.get(id);
        return pages.show("library/paper", new PaperPage(item, discussions.read(item.entity(), item.href())));
    }

    @PostMapping("/library/{id}")
    ModelAndView move(
            @PathVariable UUID id,
            @RequestParam(required = false) @Nullable Move move,
            @RequestParam(required = false) LitItem.@Nullable ReadState readState,
            @RequestParam(defaultValue = "") String next,
            @AuthenticationPrincipal Caller caller) {
        LitItem item = shelves.change(id, Actor.user(caller.userId()), edit -> {
            Optional.ofNullable(readState).ifPresent(edit::readState);
            switch (move) {
                case KEEP -> edit.shelf(Shelf.KEPT);
                case DISMISS -> edit.shelf(Shelf.DISMISSED);
                case QUEUE, UNQUEUE -> edit.queued(move == Move.QUEUE);
                case UP -> edit.moveUp();
                case null -> {}
            }
        });
        return Pages.redirect(next.matches("/library\\?[\\w=&%.~-]*") ? next : item.href());
    }

    @GetMapping("/library/{id}/edit")
    ModelAndView form(@PathVariable UUID id) {
        LitItem item = library.get(id);
        return pages.show(FORM, new EditPaperPage(item, PaperForm.of(item)));
    }

    @PostMapping("/library/{id}/edit")
    ModelAndView save(@PathVariable UUID id, PaperForm form, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(shelves.change(id, Actor.user(caller.userId()), edit -> {
                        edit.describe(form.reference());
                        edit.notes(form.notes());
                    })
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(FORM, new EditPaperPage(library.get(id), form), refusal);
        }
    }
}

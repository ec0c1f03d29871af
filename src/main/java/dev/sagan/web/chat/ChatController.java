package dev.sagan.web.chat;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.conversations.Chat;
import dev.sagan.conversations.Chats;
import dev.sagan.conversations.Chatting;
import dev.sagan.discussion.Topics;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/chat")
class ChatController {
    /** {@code about} is as "todo/ID", or empty for everything. */
    record Message(
            String body,
            Chat.@Nullable Mode mode,
            String about,
            @Nullable UUID project) {}

    private final Pages pages;
    private final Chats chats;
    private final Chatting chatting;
    private final Topics topics;
    private final Projects projects;

    ChatController(Pages pages, Chats chats, Chatting chatting, Topics topics, Projects projects) {
        this.pages = pages;
        this.chats = chats;
        this.chatting = chatting;
        this.topics = topics;
        this.projects = projects;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "") String about, @RequestParam(defaultValue = "1") int page) {
        return pages.show("chat/list", listed(about, false, page, ""));
    }

    @GetMapping("/archived")
    ModelAndView archived(@RequestParam(defaultValue = "1") int page) {
        return pages.show("chat/list", listed("", true, page, ""));
    }

    @PostMapping
    ModelAndView begin(Message message, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(chatting.begin(
                            caller,
                            record(message.about()),
                            message.project(),
                            message.body(),
                            requireNonNullElse(message.mode(), Chat.Mode.CHAT))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse("chat/list", listed(message.about(), false, 1, message.body()), refusal);
        }
    }

    @GetMapping("/{id}")
    ModelAndView show(@PathVariable UUID id) {
        return pages.show("chat/page", read(id, ""));
    }

    @PostMapping("/{id}")
    ModelAndView send(@PathVariable UUID id, Message message, @AuthenticationPrincipal Caller caller) {
        try {
            chatting.send(caller, id, message.body(), message.mode());
            return Pages.redirect(chats.get(id).href());
        } catch (Refusal refusal) {
            return pages.refuse("chat/page", read(id, message.body()), refusal);
        }
    }

    @PostMapping("/{id}/stop")
    ModelAndView stop(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        chatting.stop(caller, id);
        return Pages.redirect(chats.get(id).href());
    }

    @PostMapping("/{id}/archive")
    ModelAndView archive(@PathVariable UUID id, @RequestParam boolean archived) {
        chats.setArchived(id, archived);
        return Pages.redirect("/chat");
    }

    private ChatsPage listed(String about, boolean archived, int page, String typed) {
        Entity here = record(about);
        return new ChatsPage(
                here == null ? null : topics.of(here),
                projects.all().stream()
                        .filter(project -> project.settings().repository() != null)
                        .toList(),
                Paged.read(
                        archived ? "/chat/archived" : "/chat",
                        page,
                        (limit, offset) -> chats.list(archived, limit, offset)),
                archived,
                typed);
    }

    private ChatPage read(UUID id, String typed) {
        Chat chat = chats.get(id);
        return new ChatPage(chat, chat.about() == null ? null : topics.of(chat.about()), chats.exchanges(id), typed);
    }

    private static @Nullable Entity record(String about) {
        if (about.isEmpty()) {
            return null;
        }
        String[] parts = about.split("/", 2);
        try {
            return new Entity(Coded.parse(EntityKind.class, parts[0]), UUID.fromString(parts[parts.length - 1]));
        } catch (IllegalArgumentException e) {
            throw Refusal.notFound("There is no such record to talk about.");
        }
    }
}

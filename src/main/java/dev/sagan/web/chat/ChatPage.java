package dev.sagan.web.chat;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.conversations.Chat;
import dev.sagan.discussion.Topic;
import dev.sagan.web.page.Live;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One conversation. {@code about} is null for everything. */
public record ChatPage(Chat chat, @Nullable Topic about, List<Chat.Exchange> exchanges, String typed) {
    public String title() {
        return requireNonNullElse(chat.title(), "New conversation");
    }

    public boolean isUnderWay() {
        return exchanges.stream().anyMatch(Chat.Exchange::isUnderWay);
    }

    /** A task is shown once, under the last message that went to it. */
    public boolean showsTaskOf(Chat.Exchange exchange) {
        return exchange.task() != null
                && exchanges.stream()
                        .skip(exchanges.indexOf(exchange) + 1L)
                        .map(Chat.Exchange::task)
                        .noneMatch(later -> later != null
                                && later.id().equals(exchange.task().id()));
    }

    public Live live() {
        return Live.onAnyChange(chat.href());
    }
}
